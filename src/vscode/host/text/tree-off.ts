// The tree's rows for the things that a setting has turned off.
import { plural } from "../../../base/text/numbers";
import { keyOf, SWITCH_NOUNS } from "../../../features/switches/ids";
import { plain } from "./escape";
import { joined, OPEN_UP_TO, type Annotations, type TreeNode } from "./tree-node";

export function turnedOffNodes({ turnedOff = [] }: Annotations): TreeNode[] {
  if (turnedOff.length === 0) return [];
  const children = (): TreeNode[] =>
    turnedOff.map((item) => ({
      key: keyOf(item),
      label: plain(item.name),
      description: joined("off", SWITCH_NOUNS[item.kind] + (item.server === undefined ? "" : ` of ${item.server}`)),
      icon: "circle-slash",
      menu: "turnedOff",
      switchable: item,
    }));
  return [
    {
      key: "off",
      label: "Turned off",
      description: plural(turnedOff.length, "item"),
      tooltip: () => "The agent's settings leave these out, so this machine does not send them.",
      icon: "circle-slash",
      isOpen: turnedOff.length <= OPEN_UP_TO,
      children,
    },
  ];
}
