import type { HTMLAttributes, VNode } from "preact";
import { tokensIn } from "../../audit/labels";
import { percent } from "../../base/text/numbers";
import type { Summary } from "../../vscode/dashboard-protocol";
import type { Tile } from "./layout";
import type { MapNode } from "./nodes";

/** In CSS pixels, at the tiles' fixed font size. */
const LINE_HEIGHT = 16;
const SAMPLED = 8;
const PADDING = 10;
const NARROWEST_LABEL = 44;
const NARROWEST_WRAPPED = 64;
const NARROWEST_SAMPLED = 140;
const CHARACTER_WIDTH = 7;
const COUNT_WIDTH = 70;

interface Props {
  readonly tile: Tile;
  readonly report: Summary;
  /** From 0 to 1: its weight beside that of the heaviest tile. */
  readonly heat: number;
  readonly option: HTMLAttributes<HTMLDivElement>;
}

export function TileBox({ tile, report, heat, option }: Props): VNode {
  const { node, parent, shape, x, y, width, height } = tile;
  const lines = width < NARROWEST_LABEL ? 0 : Math.floor((height - PADDING) / LINE_HEIGHT);
  const spoken = [
    node.label,
    parent && `in ${parent.label}`,
    sizeOf(node, report),
    node.paint === "user" && "personal",
    !node.opens && node.children && "zooms in",
  ];
  const classes = [
    "tile",
    shape,
    node.paint,
    parent && "inner",
    (node.opens ?? node.children) && "acts",
    (lines < 3 || width < NARROWEST_WRAPPED) && "one-line",
  ];
  return (
    <div
      {...option}
      class={classes.filter(Boolean).join(" ")}
      aria-label={spoken.filter(Boolean).join(", ")}
      style={{
        left: `${x}px`,
        top: `${y}px`,
        width: `${width}px`,
        height: `${height}px`,
        "--heat": heat.toFixed(2),
        "--lines": Math.min(3, Math.max(1, lines - 1)),
      }}
    >
      {lines > 0 && <span class="label">{shortLabel(tile)}</span>}
      {lines > 1 && (
        <span class="count">
          {tokensIn(report, node.tokens || node.lost)}
          {node.paint === "user" && !parent && " personal"}
          {node.tokens > 0 && node.lost > 0 && ` + ${tokensIn(report, node.lost)} truncated`}
        </span>
      )}
      {shape === "fold" && lines > 4 && width >= NARROWEST_SAMPLED && (
        <span class="count sample">
          {node.children
            ?.slice(0, SAMPLED)
            .map(({ fileName, label }) => fileName ?? label)
            .join(", ")}
        </span>
      )}
    </div>
  );
}

export function sizeOf({ tokens, lost, paint }: MapNode, report: Summary): string {
  const share = paint !== "user" && tokens <= report.total ? ` (${percent(tokens / report.total)})` : "";
  const sizes = [
    tokens > 0 && `${tokensIn(report, tokens)} tokens${share}`,
    lost > 0 && `${tokensIn(report, lost)} truncated`,
  ];
  return sizes.filter(Boolean).join(", ");
}

function shortLabel({ node, shape, width }: Tile): string {
  const isRoomy = node.label.length * CHARACTER_WIDTH + (shape === "frame" ? COUNT_WIDTH : PADDING) <= width;
  return node.fileName === undefined || isRoomy ? node.label : node.fileName;
}
