import { Controller, Get, Post, Query, Req } from '@nestjs/common';
import { ApiOkResponse, ApiProperty, ApiTags } from '@nestjs/swagger';
import type { Request } from 'express';
import { Limits } from '../../../config/limits.js';
import { definitionSchema } from '../../../definition/json-schema.js';
import { DefinitionDto } from '../../../definition/shape/definition-shape.js';
import { Texts } from '../../../definition/shape/property.js';
import { suggestDefinition } from '../../../definition/suggesting/suggest.js';
import { TableSuggestions } from '../../../sources/table-suggestions.js';
import { FileOrTableQuery, tableOfRequest } from '../../dto/rows-query.dto.js';
import { Warning } from '../../dto/shared.dto.js';
import { requireRole } from '../../http/access.js';
import { FileBody, type ReceiveFile } from '../../http/file-body.js';
import { ApiProblems } from '../../http/problem.js';
import { KeepsToReach, reachOf } from '../../http/reach.guard.js';
import { Count } from '../../http/shown.js';
import { Operation } from '../operation.js';

class SuggestionQuery extends FileOrTableQuery {
  @Texts({ description: 'A field of the business key, repeated for each part. Without it, one is guessed.' })
  key?: string[];
}

class Suggestion {
  @ApiProperty() definition!: DefinitionDto;
  @ApiProperty({ type: [Warning] }) warnings!: Warning[];
  @Count('How many rows were read.') rows!: number;
}

/** Help with writing a definition. */
@ApiTags('dimensions')
@Controller()
export class AuthoringController {
  constructor(
    private readonly limits: Limits,
    private readonly tables: TableSuggestions,
  ) {}

  @Post('v1/suggestions')
  @Operation(
    'read',
    'suggestDefinition',
    'Propose a definition for a file or, with the role admin, a table. Nothing is stored',
    Suggestion,
  )
  @KeepsToReach()
  @ApiProblems('missing_column', 'table_missing', 'source_unavailable')
  async suggest(
    @Query() { key = [], ...options }: SuggestionQuery,
    @FileBody('The rows, unless `table` names them.', false) receive: ReceiveFile,
    @Req() request: Request,
  ) {
    if (options.table !== undefined) requireRole(request, 'admin', 'Reading a table');
    const table = tableOfRequest(options, request);
    if (table) return this.tables.suggest(table, key, reachOf(request));
    return suggestDefinition(await receive(), key, options, this.limits);
  }

  @Get('definition.schema.json')
  @Operation('public', 'getDefinitionSchema', 'The JSON Schema of definitions, for editors')
  @ApiOkResponse({ schema: { type: 'object', additionalProperties: true } })
  schema(): object {
    return definitionSchema();
  }
}
