import { type Command, InvalidArgumentError, Option } from 'commander';
import { Api, DEFAULT_RETRIES, DEFAULT_URL, type Query } from './api.js';
import { type Call, type ClientCommand, type Flags, Parameter, printJson } from './command.js';
import { BATCH_COMMANDS } from './commands/batches.js';
import { DEFINITION_COMMANDS } from './commands/definitions.js';
import { FACT_COMMANDS } from './commands/facts.js';
import { HISTORY_COMMANDS } from './commands/history.js';
import { correct, load } from './commands/load.js';
import { MERGE_COMMANDS } from './commands/merges.js';
import { pull } from './commands/pull.js';
import { PUBLISH_COMMANDS } from './commands/publish.js';
import { REPAIR_COMMANDS } from './commands/repair.js';
import { sync } from './commands/sync.js';
import { Failure, isSystemError } from './failure.js';
import { inCommandLineTerms } from './hints.js';
import { tableOf } from './table.js';
import { note } from './terminal.js';
import { rejectCells } from './wording.js';

const LISTED_ROWS = 20;

const GROUPS = {
  'Definitions:': DEFINITION_COMMANDS,
  'Loads:': [load, pull, correct, ...BATCH_COMMANDS],
  'History:': HISTORY_COMMANDS,
  'Facts:': [...FACT_COMMANDS, sync],
  'Publishing:': PUBLISH_COMMANDS,
  'Repair:': [...REPAIR_COMMANDS, ...MERGE_COMMANDS],
};
export const CLIENT_COMMANDS: readonly ClientCommand[] = Object.values(GROUPS).flat();

const COMMON_OPTIONS = [
  new Option('--json', "print the API's own answer"),
  new Option('--url <url>', 'the address of the service').env('DIMKEEPER_URL').default(DEFAULT_URL),
  new Option('--retries <count>', `tries after a fault that may pass (default: ${DEFAULT_RETRIES})`).argParser(toCount),
];

function toCount(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number, 0 or more.');
  return Number(text);
}

/** Adds the commands that are clients of a running service. */
export function addClientCommands(program: Command): void {
  for (const [group, commands] of Object.entries(GROUPS)) {
    for (const spec of commands) {
      const command = program.command(spec.usage).description(spec.summary).helpGroup(group);
      for (const option of [...(spec.options ?? []), ...COMMON_OPTIONS]) command.addOption(option);
      command.showHelpAfterError(`Usage: dimkeeper ${spec.usage} (add --help for its flags)`);
      command.action(() => run(spec, command));
    }
  }
}

async function run(spec: ClientCommand, command: Command): Promise<void> {
  const reword = (advice: string): string => inCommandLineTerms(advice, spec, CLIENT_COMMANDS);
  const { url, retries, ...flags } = command.opts<Flags & { url: string; retries?: number }>();
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    // A reader such as `head` has seen enough. The status is the one that a shell gives for that.
    if (error.code === 'EPIPE') process.exit(141);
  });
  try {
    const api = new Api({ url, retries, key: process.env.DIMKEEPER_API_KEY?.trim() });
    await spec.run({ api, flags, reword, ...routed(spec, command) });
  } catch (error) {
    if (isSystemError(error)) note(`Error: ${error.message}`);
    else if (error instanceof Failure) await explain(error, flags, reword);
    else throw error;
    process.exitCode = 1;
  }
}

function routed({ route, options = [] }: ClientCommand, command: Command): Pick<Call, 'request' | 'rest'> {
  const [method = '', template = ''] = route.split(' ');
  const rest = [...command.args];
  const path = template.replace(/\{\w+\}/g, () => encodeURIComponent(rest.shift() ?? ''));
  const values = command.opts<Query>();
  const names = options.filter((option) => option instanceof Parameter).map((option) => option.attributeName());
  return { request: { method, path, query: Object.fromEntries(names.map((name) => [name, values[name]])) }, rest };
}

async function explain({ problem, answer }: Failure, { json }: Flags, reword: Call['reword']): Promise<void> {
  const { detail, code, hint, batch, errors = [] } = problem;
  const rows = errors.slice(0, LISTED_ROWS).map((error) => rejectCells({ ...error, message: reword(error.message) }));
  note(`Error: ${reword(detail)}${code ? ` [${code}]` : ''}`);
  note(tableOf(rows).map((line) => `  ${line}`));
  const rest = batch ? `: see dimkeeper rejects ${batch}` : answer ? ': see --json' : '';
  if (errors.length > LISTED_ROWS) note(`  and more${rest}`);
  if (hint) note(`Hint: ${reword(hint)}`);
  if (json && answer) await printJson(answer);
}
