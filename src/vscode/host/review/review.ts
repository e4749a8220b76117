import { messageOf } from "../../../base/errors";
import type { FixPlan } from "../../../features/fixes/fix-plan";
import type { Basis } from "../../../features/fixes/review";
import type { ReviewView } from "../../review-protocol";
import type { Proposal } from "../../worker/planning";
import type { Folder } from "../state/folder";
import { reviewOf, type Row } from "../text/fix-plan";
import { answerOf } from "./answer-of";

let count = 0;

/** One plan under review: its steps as the user has ticked and edited them, and what they measure now. */
export class Review {
  plan: FixPlan;
  rows: readonly Row[];
  private readonly id = ++count;
  private readonly basis: Basis;
  private failure?: string;
  private measuring?: Promise<void>;
  private isDue = false;

  constructor(
    readonly folder: Folder,
    { plan, basis }: Proposal,
    private readonly author: string,
    private readonly onChange: () => void,
  ) {
    this.plan = plan;
    this.basis = basis;
    this.rows = plan.steps.flatMap((measured, at) => {
      const step = plan.plan.steps[at];
      return step ? { step, measured, isTicked: measured.safety !== "lossy" } : [];
    });
  }

  get view(): ReviewView {
    const { id, author, failure } = this;
    const said = reviewOf(this.plan, this.rows);
    return {
      ...said,
      id,
      author,
      failure,
      canApply: said.canApply && !failure,
      isMeasuring: this.measuring !== undefined,
    };
  }

  change(at: number, changes: Partial<Pick<Row, "step" | "isTicked">>): Promise<void> {
    this.rows = this.rows.map((row, index) => (index === at ? { ...row, ...changes } : row));
    return this.measure();
  }

  /** Resolves once the figures are of the steps and the files as they are now. */
  async measure(): Promise<void> {
    this.isDue = true;
    this.measuring ??= this.measureWhileDue();
    this.onChange();
    await this.measuring;
  }

  private async measureWhileDue(): Promise<void> {
    while (this.isDue) {
      this.isDue = false;
      const given = this.rows.map(({ step, isTicked }) => ({ step, isTicked }));
      try {
        const { plan, steps } = await answerOf(this.folder, "reviewed", this.basis, given);
        this.plan = plan;
        this.rows = this.rows.map((row, at) => ({
          ...row,
          ...steps[at],
          measured: steps[at]?.measured ?? row.measured,
        }));
        this.failure = undefined;
      } catch (error) {
        this.failure = messageOf(error);
      }
    }
    this.measuring = undefined;
    this.onChange();
  }
}
