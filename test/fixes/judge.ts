// Reads files before and after an edit with markdown-it, which shares no code with the product's parser.
import Slugger from "github-slugger";
import MarkdownIt from "markdown-it";
import { dirname, join } from "pathe";
import { expect } from "vitest";

const MAY_BE_POINTER = /\[[^\]]+\.mdc?\]\(/;
const parser = new MarkdownIt({ html: true });
parser.normalizeLink = (address) => address;

export const markdownIn = (files) =>
  Object.entries(files).filter(([path, text]) => /\.mdc?$/.test(path) && typeof text === "string");

/** Frontmatter is blanked, so that lines keep their numbers. */
export const tokensOf = (text) =>
  parser.parse(
    text.replace(/^\ufeff/, "").replace(/^---\r?\n[^]*?\n---[ \t]*(?=\r?\n|$)/, (all) => all.replace(/[^\n]/g, "")),
    {},
  );

function pageOf(text) {
  const page = { code: [], words: [], links: [], sections: new Map() };
  const slugger = new Slugger();
  let section = { title: "", words: [] };
  // An import becomes a link, or is given from another folder.
  const wordsIn = (shown) => shown.replace(/(?<!\S)@\S+/g, "").match(/[\p{L}\p{N}]+/gu) ?? [];
  const addLink = (label, address) => page.links.push({ label, address });
  const addHtml = (html) => {
    const live = html.replace(/<!--[^]*?-->/g, "");
    for (const [, id] of live.matchAll(/<a (?:id|name)="([^"]+)"/g)) page.sections.set(id.toLowerCase(), { title: id });
    for (const [, address] of live.matchAll(/<(?:a|img)\s[^>]*?(?:src|href)="([^"]+)"/g)) addLink("html", address);
    page.words.push(...wordsIn(html.replace(/(?:src|href)=["']?[^\s"'>]+/g, "")));
  };
  const tokens = tokensOf(text);
  for (const [at, { type, content, children }] of tokens.entries()) {
    if (type === "fence" || type === "code_block") page.code.push(content.trimEnd());
    if (type === "html_block") addHtml(content);
    if (type !== "inline") continue;
    const shown = children
      .map((one) => (/text|code_inline/.test(one.type) ? one.content : /break/.test(one.type) ? " " : ""))
      .join("");
    page.words.push(...wordsIn(shown));
    if (tokens[at - 1].type === "heading_open")
      page.sections.set(slugger.slug(shown), (section = { title: shown, words: [] }));
    else if (!MAY_BE_POINTER.test(content)) section.words.push(...wordsIn(shown));
    for (const [index, child] of children.entries()) {
      if (child.type === "code_inline") page.code.push(child.content);
      if (child.type === "html_inline") addHtml(child.content);
      if (child.type === "image") addLink(child.content, child.attrGet("src"));
      if (child.type === "link_open") addLink(children[index + 1].content, child.attrGet("href"));
    }
  }
  return page;
}

function siteOf(files) {
  const pages = new Map(markdownIn(files).map(([path, text]) => [path, pageOf(text)]));
  const placeOf = (from, address) => {
    if (/^(?:[a-z][a-z\d+.-]*:|\/\/|[~$?{])/i.test(address)) return { path: address };
    const [written, fragment = ""] = address.split("#").map((part) => parser.utils.lib.mdurl.decode(part));
    const named = written === "" ? from : written.startsWith("/") ? written.slice(1) : join(dirname(from), written);
    const path = files[named]?.target ?? named.replace(/\/$/, "");
    return { path, fragment, section: pages.get(path)?.sections.get(fragment.toLowerCase()) };
  };
  const linksOf = (path, { links }) => links.map(({ label, address }) => ({ label, ...placeOf(path, address) }));
  const all = (key) => [...pages.values()].flatMap((page) => page[key]);
  return { pages, code: all("code"), words: all("words"), links: [...pages].flatMap((page) => linksOf(...page)) };
}

/** With `mayMerge`, one copy may stand for several. */
function missing(before, after, mayMerge) {
  const counts = new Map();
  for (const item of after) counts.set(item, mayMerge ? Infinity : (counts.get(item) ?? 0) + 1);
  return before.filter((item) => counts.set(item, (counts.get(item) ?? 0) - 1).get(item) < 0);
}

/** Code is the same byte for byte, every word survives, and every link and anchor reaches what it did. */
export function expectNothingLost(before, after, { mayMerge = false } = {}) {
  const [was, now] = [siteOf(before), siteOf(after)];
  expect(missing(was.code, now.code, mayMerge), "code that changed").toEqual([]);
  expect(missing(was.words, now.words, mayMerge), "words that are gone").toEqual([]);

  const keyOf = ({ label, path, fragment, section }) =>
    `[${label}] ${section ? section.title : `${path}#${fragment ?? ""}`}`;
  const isAlive = ({ path, fragment, section }) => section || !fragment || !was.pages.has(path);
  expect(
    missing(was.links.filter(isAlive).map(keyOf), now.links.map(keyOf), mayMerge),
    "links that lead elsewhere",
  ).toEqual([]);

  // Headings share titles, so the text under one tells which it is. Some of that may have moved on.
  for (const link of mayMerge ? [] : was.links.filter(({ section }) => section?.words)) {
    const namesakes = now.links.filter((other) => keyOf(other) === keyOf(link));
    const foreign = namesakes.map(({ section }) => missing(section.words, link.section.words, true));
    expect(foreign, `other text under ${keyOf(link)}`).toContainEqual([]);
  }

  for (const [path, text] of markdownIn(before)) {
    expect(after[path].startsWith("\ufeff")).toBe(text.startsWith("\ufeff"));
    if (!/\r/.test(text) || !/(?<!\r)\n/.test(text))
      expect(after[path]).not.toMatch(text.includes("\r") ? /(?<!\r)\n/ : /\r/);
    for (const [generated] of text.matchAll(/^<!-- x:start[^]*?x:end -->/gm)) expect(after[path]).toContain(generated);
  }
}
