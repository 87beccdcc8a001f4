import type { Limits } from '../config/limits.js';
import { Echo } from '../files/output/echo.js';
import {
  tableWriter,
  writeOutput,
  type OutputFile,
  type OutputRow,
  type RowFormat,
} from '../files/output/table-writer.js';
import { valueCell } from '../files/output/value-cell.js';
import { openReading } from '../files/reading.js';
import type { Records } from '../files/records.js';
import { includedColumns, namesIn } from '../history/included-columns.js';
import { valueColumns } from '../model/definition.js';
import type { BatchId } from '../model/log.js';
import { readOutputPage } from '../persistence/catalogue/output-rows.js';
import type { Sql } from '../persistence/database.js';
import type { Layout } from '../persistence/table/layout.js';
import { versionsByKey } from '../persistence/table/versions.js';
import type { RowOutcome } from './applying/row-outcomes.js';
import type { LoadRequest } from './load-request.js';

/** A batch's own rows, each with its key and outcome. It is made before the load, so that a bad request loads nothing. */
export class ReturnedRows {
  private constructor(
    private readonly layout: Layout,
    private readonly records: Records,
    private readonly echo: Echo,
    private readonly included: number[],
  ) {}

  static async prepare(layout: Layout, { body, parameters }: LoadRequest, limits: Limits): Promise<ReturnedRows> {
    const { definition } = layout.dimension;
    const columns = valueColumns(definition);
    const included = includedColumns(definition, parameters.include);
    const { records } = await openReading(body, definition, parameters, limits);
    const own = await records.allNames();
    const names = included.map((column) => columns[column]!.name);
    // An included attribute takes the place of the field that fed it.
    const dropped = [...namesIn(parameters.drop, own), ...names.filter((name) => own.includes(name))];
    const echo = await Echo.of(records, [definition.columns.surrogateKey, 'outcome', ...names], dropped);
    return new ReturnedRows(layout, records, echo, included);
  }

  write(sql: Sql, batch: BatchId, format: RowFormat): Promise<OutputFile> {
    return writeOutput(format, async (output) => {
      const writer = tableWriter(format, this.echo.names, output);
      let added: OutputRow[] = [];
      let [page, at] = [0, 0];
      for await (const chunk of this.records.chunks()) {
        const rows: OutputRow[] = [];
        for (const record of chunk) {
          if (at === added.length) [added, at] = [await this.readPage(sql, batch, page++), 0];
          rows.push(this.echo.row(record, added[at++]!));
        }
        writer.write(rows);
      }
      writer.end();
    });
  }

  private async readPage(sql: Sql, batch: BatchId, n: number): Promise<OutputRow[]> {
    const { layout, included } = this;
    const outcomes = JSON.parse((await readOutputPage(sql, batch, n))!) as RowOutcome[];
    const keys = included.length > 0 ? outcomes.flatMap(([, key]) => key ?? []) : [];
    const versions = new Map(
      (await versionsByKey(sql, layout, keys)).map((version) => [version.surrogateKey, version]),
    );
    const columns = valueColumns(layout.dimension.definition);
    return outcomes.map(([outcome, key]) => {
      const values = key === null ? undefined : versions.get(key)?.values;
      return [
        key,
        outcome,
        ...included.map((column) => valueCell(columns[column]!.attribute, values?.[column] ?? null)),
      ];
    });
  }
}
