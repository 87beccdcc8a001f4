import { Injectable } from '@nestjs/common';
import { Settings } from '../config/settings.js';
import { isListed } from '../config/table-patterns.js';
import { DimkeeperError } from '../model/errors.js';
import { Reach } from '../model/reach.js';
import { showTable, type TablePlace } from '../model/table-place.js';
import { Database } from '../persistence/database.js';
import { storedDefinition } from '../persistence/formats/stored-definition.js';
import { keysViewName } from '../persistence/merges/keys-view.js';
import { unstorable } from '../values/read-text.js';
import { relationNames } from './registration.js';

const POSTGRES_SYSTEM = /^(dimkeeper|information_schema|pg_.*|citus|citus_internal|columnar|columnar_internal)$/s;
const MYSQL_SYSTEM = /^(information_schema|mysql|performance_schema|sys)$/i;

const forbidden = (place: TablePlace, why: string, hint: string) =>
  new DimkeeperError('forbidden', { detail: `The table ${showTable(place)} ${why}.`, hint });

/** Decides which of the user's tables the service may touch. Ask it at each use, since the settings may have changed. */
@Injectable()
export class TableAccess {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
  ) {}

  /** The refusal is the same whether or not the table exists. `reach` is that of the caller who names it. */
  async require(place: TablePlace, use: 'read' | 'write', reach: Reach): Promise<void> {
    const { schema, name, connection } = place;
    const isMysql = connection !== undefined && this.urlOf(connection)?.startsWith('mysql:');
    // PostgreSQL cuts a longer name short, and would then find a table that was not checked.
    const isTooLong = (part: string) => (isMysql ? part.length > 64 : Buffer.byteLength(part) > 63);
    if ([schema, name].some((part) => isTooLong(part) || unstorable(part))) {
      throw forbidden(place, 'has a name that no table can have', 'Spell it as the database does.');
    }
    if ((isMysql ? MYSQL_SYSTEM : POSTGRES_SYSTEM).test(schema)) {
      throw forbidden(place, "is part of the service's catalogue or the database's own", 'Name one of your tables.');
    }
    if (!isListed(place, this.settings.tables)) {
      throw forbidden(place, 'is not among those that may be named', "Add it to the service's DIMKEEPER_TABLES.");
    }
    if (connection !== undefined && this.urlOf(connection) === undefined) {
      const hint = `Set the service's DIMKEEPER_CONNECTION_${connection.toUpperCase()}, or correct \`connection\`.`;
      throw forbidden(place, 'is on a connection that the service does not have', hint);
    }
    // A connection may lead back to this database.
    const owner = isMysql ? undefined : await this.ownerOf(place);
    if (owner === undefined) return;
    if (use === 'write')
      throw forbidden(place, 'belongs to a dimension', 'Only batches may change it. Name a fact table.');
    reach.require([owner], `The dimension that ${showTable(place)} belongs to`);
  }

  urlOf(connection: string): string | undefined {
    return new Map(Object.entries(this.settings.sources)).get(connection.toLowerCase());
  }

  /** The dimension whose table or view it is. */
  private async ownerOf({ schema, name }: TablePlace): Promise<string | undefined> {
    const rows = await this.database.query<[string, string, string]>(
      `SELECT name, definition, merged FROM dimkeeper.dimensions
       WHERE definition -> 'table' ->> 'schema' = $1 AND starts_with($2, definition -> 'table' ->> 'name')`,
      [schema, name],
    );
    return rows.find(([, stored, merged]) => {
      const definition = storedDefinition(JSON.parse(stored));
      return relationNames(definition).includes(name) || (merged === 't' && name === keysViewName(definition));
    })?.[0];
  }
}
