import {
  BATCH_STATUSES,
  LOAD_MODES,
  type BatchStatus,
  type LoadMode,
  type LoadParameters,
  type OnDuplicate,
} from '../../../model/batch.js';
import { PageQuery } from '../../http/paging.js';
import { QueryChoice, QueryInteger, QueryNumber, QueryText } from '../../http/query-parameters.js';
import { DryRun, FileQuery, Label } from '../shared.dto.js';

export class LoadQuery extends FileQuery implements LoadParameters {
  @QueryChoice(LOAD_MODES, {
    description: 'A snapshot also deletes the members that it leaves out.',
    default: 'incremental',
  })
  mode!: LoadMode;

  @QueryText({ description: 'When the rows take effect, unless they have their own time. By default, now.' })
  asOf?: string;

  @Label()
  label?: string;

  @QueryText({ description: 'The members that a snapshot speaks for, as JSON such as `{"region":"EU"}`.' })
  scope?: string;

  @QueryChoice(['reject', 'first', 'last'], {
    description: 'For rows of one key and time that differ. By default `reject`, and `last` for change events.',
  })
  onDuplicate?: OnDuplicate;

  @QueryChoice(['fail', 'null', 'keep'], { description: 'For a field that rows omit.', default: 'fail' })
  missingFields!: 'fail' | 'null' | 'keep';

  @QueryInteger({ description: 'More rejected rows than this fail the batch.', default: 0 })
  maxRejects!: number;

  @QueryNumber({ description: 'The share of live members that a snapshot may leave out.', default: 0.2, maximum: 1 })
  maxDeleteRatio!: number;

  @QueryNumber({ description: 'The share of live members that the batch may change.', default: 1, maximum: 1 })
  maxChangeRatio!: number;

  @DryRun()
  dryRun!: boolean;

  @QueryChoice(['summary', 'rows'], {
    description: '`rows` answers with the input, keyed, as `Accept` says.',
    default: 'summary',
  })
  return!: 'summary' | 'rows';

  @QueryText({ description: 'With `return=rows`: attributes to add, separated by commas.' })
  include?: string;

  @QueryText({ description: 'With `return=rows`: fields to leave out, separated by commas.' })
  drop?: string;

  @QueryChoice(['debezium'], { description: 'Each JSON row is a change event.' })
  envelope?: 'debezium';
}

export class BatchListQuery extends PageQuery {
  @QueryText({ description: 'Only the batches with this label.' })
  label?: string;

  @QueryChoice(BATCH_STATUSES, { description: 'Only the batches with this status.' })
  status?: BatchStatus;
}
