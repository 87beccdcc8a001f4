import { ObjectType } from '@nestjs/graphql';
import { Choice, Flag, FreeText } from '../../definition/shape/property.js';
import { END_KINDS, type ImportParameters } from '../../importing/imported-row.js';
import type { SealSummary } from '../../repair/run-seal.js';
import type { Verdict as VerdictShape } from '../../repair/verify.service.js';
import { type Problem, PROBLEM_HINTS } from '../../repair/verifying/problems.js';
import type { JsonObject } from '../../values/json.js';
import { BusinessKey, Count, Shown, TextOrNull } from '../http/shown.js';
import { FileOrTableQuery } from './rows-query.dto.js';
import { DryRun, DryRunQuery, IfLastBatch, Label } from './shared.dto.js';

export class RevertQuery extends DryRunQuery {
  @Label()
  label?: string;

  @IfLastBatch()
  ifLastBatch?: string;
}

export const SEAL_BEFORE = 'A date or a time. Only what was observed before it is sealed.';

export class SealQuery extends DryRunQuery {
  @FreeText({ description: SEAL_BEFORE })
  before?: string;
}

export class ImportQuery extends FileOrTableQuery implements ImportParameters {
  @FreeText({ description: 'What the file holds for an open end. An empty end is open too, and so is any later one.' })
  openEnd?: string;

  @Choice(END_KINDS, { description: "Whether the file's ends are part of a version.", default: 'exclusive' })
  ends!: ImportParameters['ends'];

  @Flag({ description: 'The file has no usable surrogate keys.', default: false })
  generateKeys!: boolean;

  @Flag({ description: 'Mend overlaps and inverted intervals, and say so in the warnings.', default: false })
  repair!: boolean;

  @Label()
  label?: string;

  @IfLastBatch()
  ifLastBatch?: string;

  @DryRun()
  dryRun!: boolean;
}

@ObjectType()
export class Seal implements SealSummary {
  @Shown() dimension!: string;
  @Count('How many members are sealed.') members!: number;
  @TextOrNull('No batch up to this one can be reverted. A seal with `before` does not move it.') sealedThrough!:
    string | null;
}

@ObjectType()
class TableProblem implements Problem {
  @Shown({ enum: Object.keys(PROBLEM_HINTS) }) code!: Problem['code'];
  @BusinessKey(true) key!: JsonObject | null;
  @TextOrNull() surrogateKey!: string | null;
  @Shown() message!: string;
  @Shown() hint!: string;
}

@ObjectType()
export class Verdict implements VerdictShape {
  @Shown() ok!: boolean;
  @Shown({ type: [TableProblem], description: 'The first thousand.' }) problems!: TableProblem[];
}
