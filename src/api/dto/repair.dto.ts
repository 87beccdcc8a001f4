import { ApiProperty } from '@nestjs/swagger';
import { Choice, Flag, FreeText } from '../../definition/shape/property.js';
import { END_KINDS, type ImportParameters } from '../../importing/imported-row.js';
import type { SealSummary } from '../../repair/seals.service.js';
import type { Verdict as VerdictShape } from '../../repair/verify.service.js';
import { PROBLEM_HINTS, type Problem } from '../../repair/verifying/problems.js';
import type { JsonObject } from '../../values/json.js';
import { BusinessKey, Count, DryRun, DryRunQuery, FileQuery, Label, TextOrNull } from './shared.dto.js';

export class RevertQuery extends DryRunQuery {
  @Label()
  label?: string;
}

export class ImportQuery extends FileQuery implements ImportParameters {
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

  @DryRun()
  dryRun!: boolean;
}

export class Seal implements SealSummary {
  @ApiProperty() dimension!: string;
  @Count('How many members are sealed.') members!: number;
  @TextOrNull('The last batch that can no longer be reverted.') sealedThrough!: string | null;
}

class TableProblem implements Problem {
  @ApiProperty({ enum: Object.keys(PROBLEM_HINTS) }) code!: Problem['code'];
  @BusinessKey(true) key!: JsonObject | null;
  @TextOrNull() surrogateKey!: string | null;
  @ApiProperty() message!: string;
  @ApiProperty() hint!: string;
}

export class Verdict implements VerdictShape {
  @ApiProperty() ok!: boolean;
  @ApiProperty({ type: [TableProblem], description: 'The first thousand.' }) problems!: TableProblem[];
}
