import type { DiffResult } from "../../features/diff/diff";
import type { AuditResult } from "../../audit/report";
import type { Colors } from "../cli";

export interface View {
  /** How many rows a ranking has, in the formats that are for people. */
  readonly top: number;
  /** Whether sections and tools were asked for. */
  readonly sections?: boolean;
  /** Whether to say how the numbers were made. */
  readonly verbose?: boolean;
  readonly colors: Colors;
}

/** Each method gives all that goes to stdout. */
export interface Format {
  audit(result: AuditResult, view: View): string;
  diff(result: DiffResult, view: View): string;
}
