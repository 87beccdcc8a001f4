import { Option } from 'commander';
import type { ShownRestatement } from '../../history/feeds.service.js';
import { type ClientCommand, withRequest } from '../command.js';
import { definitionFormat, putDefinition } from '../definition-files.js';
import { download, outputFormatOf, TEXT_FORMATS } from '../download.js';
import { Failure } from '../failure.js';
import { asKnown, fileOptions, outputOptions, paging } from '../options.js';
import { printList } from '../pages.js';
import { count, note } from '../terminal.js';
import { STANDARD_INPUT, withUpload } from '../upload.js';
import { keyText, timeText } from '../wording.js';

const STATUSES = ['found', 'inferred', 'deleted', 'early', 'missing'];
const RESOLVE_FORMATS = [...TEXT_FORMATS, 'parquet'] as const;

interface Fact {
  name: string;
  lookups: { dimension: string; as: string }[];
  behind?: boolean;
}

const lookupsOf = ({ lookups }: Fact): string =>
  lookups.map(({ as, dimension }) => `${as} from ${dimension}`).join(', ');

const defineFact: ClientCommand = {
  usage: 'define-fact <fact> [file]',
  summary: 'register how the rows of a fact file find their dimensions',
  route: 'PUT /v1/facts/{name}',
  options: [definitionFormat],
  run: (call) =>
    putDefinition<Fact>(call, (fact, created) => [
      `${created ? 'Created' : 'Defined'} ${fact.name}: ${lookupsOf(fact)}.`,
    ]),
};

const facts: ClientCommand = {
  usage: 'facts',
  summary: 'list the registered fact files',
  route: 'GET /v1/facts',
  options: paging,
  run: (call) =>
    printList<Fact>(call, 'There are no fact files yet. Register one with dimkeeper define-fact.', (fact) => [
      Object.entries({ fact: fact.name, lookups: lookupsOf(fact), behind: fact.behind }),
    ]),
};

const resolve: ClientCommand = {
  usage: 'resolve <fact> [file]',
  summary: "add every dimension's surrogate key to a file of facts",
  route: 'POST /v1/facts/{name}/resolve',
  options: [...fileOptions, ...asKnown, ...outputOptions(RESOLVE_FORMATS)],
  run: (call) =>
    withUpload(call.rest[0] ?? STANDARD_INPUT, call.flags, async (body) => {
      const headers = await download(
        withRequest(call, { body, repeatable: true }),
        outputFormatOf(call, RESOLVE_FORMATS),
      );
      const counts = STATUSES.map((status) => [status, Number(headers[`lookup-${status}`])] as const);
      const told = counts.filter(([, n]) => n > 0).map(([status, n]) => count(n, status, status));
      note(`Lookups: ${told.join(', ') || 'none'}. Restatement cursor: ${String(headers['restatement-cursor'])}`);
    }),
};

const restatements: ClientCommand = {
  usage: 'restatements [dimension]',
  summary: 'list which facts need another key, for a dimension or for one batch',
  route: 'GET /v1/dimensions/{name}/restatements',
  options: [new Option('--batch <id>', "this batch's, in place of a dimension's"), ...paging],
  run(call) {
    const { batch } = call.flags;
    if ((batch === undefined) === call.request.path.includes('//')) {
      throw new Failure({ detail: 'Name either a dimension or a batch.', hint: 'A batch is named with --batch.' });
    }
    const path = batch === undefined ? call.request.path : `/v1/batches/${encodeURIComponent(batch)}/restatements`;
    return printList<ShownRestatement>(withRequest(call, { path }), 'There are no restatements.', (restatement) => [
      Object.entries({
        batch: restatement.batch,
        key: keyText(restatement.key),
        from: timeText(restatement.from),
        to: timeText(restatement.to),
        'old key': restatement.oldSurrogateKey,
        'new key': restatement.newSurrogateKey,
      }),
    ]);
  },
};

export const FACT_COMMANDS = [defineFact, facts, resolve, restatements];
