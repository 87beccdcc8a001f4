import { Injectable } from '@nestjs/common';
import { Settings } from '../config/settings.js';
import type { Definition } from '../model/definition.js';
import type { Reach } from '../model/reach.js';
import { definitionsOf } from '../persistence/catalogue/dimension-rows.js';
import { Database } from '../persistence/database.js';
import { checkDefinition } from './check-definition.js';
import { checkReferencesReached } from './references.js';
import { checkSequenceReached } from './registration.js';
import { TableAccess } from './table-access.js';

/** The checks of a definition that come before any lock: that it is valid, and names only what its sender may. */
@Injectable()
export class Admission {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly tables: TableAccess,
  ) {}

  /** The definition that is registered under a name, which may be any text. */
  async standing(name: string): Promise<Definition | undefined> {
    return name.includes('\0') ? undefined : (await definitionsOf(this.database, [name])).get(name);
  }

  /** `sent` is what `parseDefinition` gives. */
  async admit(name: string, sent: unknown, reach: Reach, standing?: Definition): Promise<Definition> {
    const definition = checkDefinition(name, sent, (standing?.table ?? this.settings).distribution);
    checkReferencesReached(definition, standing, reach);
    checkSequenceReached(definition, standing, reach);
    for (const { table } of [definition.source, ...Object.values(definition.sources ?? {})]) {
      if (table) await this.tables.require(table, 'read', reach);
    }
    return definition;
  }
}
