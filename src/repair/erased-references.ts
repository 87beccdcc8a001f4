import { valueColumns } from '../model/definition.js';
import { DimkeeperError, type Warning } from '../model/errors.js';
import type { Reach } from '../model/reach.js';
import type { BusinessKey } from '../model/value.js';
import { readDimension, referencesTo } from '../persistence/catalogue/dimension-rows.js';
import { sqlState } from '../persistence/connections/database-errors.js';
import type { Sql } from '../persistence/database.js';
import { holdsValue } from '../persistence/table/holds-value.js';
import { Layout } from '../persistence/table/layout.js';
import { sqlType } from '../persistence/table/table-columns.js';
import type { Workspace } from '../writing/workspace.js';

/** Names each attribute that still holds an erased key. It is another member's value, so it is not erased with this. */
export async function referencesToErased(
  { transaction, dimension }: Workspace,
  [key]: BusinessKey,
  reach: Reach,
): Promise<Warning[]> {
  if (key === null || key === undefined) return [];
  const { name, definition } = dimension;
  const own = definition.attributes.filter(({ references }) => references === name);
  const referrers = [
    ...own.map((attribute) => ({ dimension: name, attribute: attribute.name })),
    ...(await referencesTo(transaction, name)),
  ];
  const type = sqlType({ type: definition.businessKey[0]!.type });
  const warnings: Warning[] = [];
  for (const { dimension: holder, attribute } of referrers.filter((each) => reach.has(each.dimension))) {
    const holds = await briefly(transaction, async () => {
      const layout = new Layout(await readDimension(transaction, holder));
      const columns = valueColumns(layout.dimension.definition).flatMap((column) =>
        column.attribute.name === attribute ? column.name : [],
      );
      return columns.length > 0 && holdsValue(transaction, layout, columns, key, type);
    });
    if (holds === undefined) {
      const message = `The dimension ${holder} is being changed, so its ${attribute} was not searched for the key. Send the erasure again.`;
      warnings.push({ code: 'references_not_searched', message });
    } else if (holds) {
      const message = `The dimension ${holder} still holds the erased key in ${attribute}. Erase that attribute of the members that have it.`;
      warnings.push({ code: 'key_still_referenced', message });
    }
  }
  // Even whether they hold it is not for this caller to learn.
  if (referrers.some((each) => !reach.has(each.dimension))) {
    const message =
      "Dimensions outside the API key's own refer to this one, and were not searched. Send the erasure again with a key that reaches them.";
    warnings.push({ code: 'references_not_searched', message });
  }
  return warnings;
}

/** Undefined where another dimension's table is locked, changed or gone, which must not stop an erasure. */
async function briefly<T>(sql: Sql, search: () => Promise<T>): Promise<T | undefined> {
  await sql.query("SAVEPOINT searching; SET LOCAL lock_timeout = '500ms'");
  try {
    return await search();
  } catch (error) {
    if (error instanceof DimkeeperError || sqlState(error)) return undefined;
    throw error;
  } finally {
    await sql.query('ROLLBACK TO searching; RELEASE searching');
  }
}
