import { skillFile } from "./described";

/** A skill in a folder of skills, as files for an inline workspace. */
export function skillIn(folder, name, description, more) {
  return { [`${folder}/${name}/SKILL.md`]: skillFile(name, description, more) };
}

/** Skills named s001, s002 and so on. */
export function skillsIn(folder, count, description) {
  const names = Array.from({ length: count }, (_, at) => `s${String(at + 1).padStart(3, "0")}`);
  return Object.assign({}, ...names.map((name) => skillIn(folder, name, description)));
}
