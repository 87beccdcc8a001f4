import { Choice, Flag, FreeText, Share, Whole, without } from '../../definition/shape/property.js';
import { withDefaults } from '../../loads/load-request.js';
import {
  BATCH_STATUSES,
  type BatchStatus,
  LOAD_MODES,
  type LoadMode,
  type LoadParameters,
  type OnDuplicate,
} from '../../model/batch.js';
import { PageQuery } from '../http/paging.js';
import { DryRun, FileQuery, IfLastBatch, Label, LAYOUT_OPTIONS } from './shared.dto.js';

const USUAL = withDefaults({});

/** Not a `default`, which would be filled in here and by generated clients, and would hide the definition's. */
const byDefault = (name: 'mode' | 'missingFields' | 'maxRejects' | 'maxDeleteRatio' | 'maxChangeRatio') =>
  ` By default as \`source.defaults\` says, or else \`${USUAL[name]}\`.`;

/** GraphQL's `loadBatch` takes its arguments, and their checks, from here too. */
export class LoadQuery extends FileQuery implements LoadParameters {
  @Choice(LOAD_MODES, {
    description:
      "A snapshot also deletes the members that it leaves out. A correction overrides what sources said, and has the table's column names." +
      byDefault('mode'),
  })
  mode?: LoadMode;

  @FreeText({ description: 'When the rows take effect, unless they have their own time. By default, now.' })
  asOf?: string;

  @FreeText({
    description: "The entry of the definition's `sources` that sends the rows. By default, the main source.",
  })
  source?: string;

  @FreeText({
    description:
      'Where corrections end, unless they have their own end: a time, or `infinity`. By default, at the next change.',
  })
  until?: string;

  @Flag({
    description: "For corrections in CSV: keep a `'` before text that a spreadsheet would run, as after a raw export.",
  })
  raw?: boolean;

  @Label()
  label?: string;

  @FreeText({ description: 'The members that a snapshot speaks for, as JSON such as `{"region":"EU"}`.' })
  scope?: string;

  @Choice(['reject', 'first', 'last'], {
    description:
      'For rows of one key and time that differ. By default as `source.defaults` says, or else `reject`, and `last` for change events.',
  })
  onDuplicate?: OnDuplicate;

  @Choice(['fail', 'null', 'keep'], { description: 'For a field that rows omit.' + byDefault('missingFields') })
  missingFields?: 'fail' | 'null' | 'keep';

  @Whole(0, undefined, { description: 'More rejected rows than this fail the batch.' + byDefault('maxRejects') })
  maxRejects?: number;

  @Share({ description: 'The share of live members that a snapshot may leave out.' + byDefault('maxDeleteRatio') })
  maxDeleteRatio?: number;

  @Share({ description: 'The share of live members that the batch may change.' + byDefault('maxChangeRatio') })
  maxChangeRatio?: number;

  @IfLastBatch()
  ifLastBatch?: string;

  @DryRun()
  dryRun!: boolean;

  @Choice(['summary', 'rows'], {
    description: '`rows` answers with the input, keyed, as `Accept` says.',
    default: USUAL.return,
  })
  return!: 'summary' | 'rows';

  @FreeText({ description: 'With `return=rows`: attributes to add, separated by commas.' })
  include?: string;

  @FreeText({ description: 'With `return=rows`: fields to leave out, separated by commas.' })
  drop?: string;

  @Choice(['debezium'], { description: 'Each JSON row is a change event.' })
  envelope?: 'debezium';
}

const NOT_FOR_TABLES = [...LAYOUT_OPTIONS, 'mode', 'until', 'raw', 'return', 'include', 'drop', 'envelope'] as const;

export class PullQuery extends without(LoadQuery, NOT_FOR_TABLES) {
  @Choice(['incremental', 'snapshot'], {
    description: 'A snapshot reads all rows, and deletes the members that it leaves out.' + byDefault('mode'),
  })
  mode?: 'incremental' | 'snapshot';
}

export class TrialQuery extends without(LoadQuery, ['dryRun', 'ifLastBatch', 'return', 'include', 'drop']) {}

export class BatchListQuery extends PageQuery {
  @FreeText({ description: 'Only the batches with this label.' })
  label?: string;

  @Choice(BATCH_STATUSES, { description: 'Only the batches with this status.' })
  status?: BatchStatus;
}
