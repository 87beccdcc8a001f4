import { Controller, Get, Post, Query } from '@nestjs/common';
import { ApiOkResponse, ApiProperty, ApiTags } from '@nestjs/swagger';
import { Limits } from '../../../config/limits.js';
import { definitionSchema } from '../../../definition/json-schema.js';
import { DefinitionDto } from '../../../definition/shape/definition-shape.js';
import { Texts } from '../../../definition/shape/property.js';
import { suggestDefinition } from '../../../definition/suggesting/suggest.js';
import { FileQuery, Warning } from '../../dto/shared.dto.js';
import { FileBody, type ReceiveFile } from '../../http/file-body.js';
import { ApiProblems } from '../../http/problem.js';
import { KeepsToReach } from '../../http/reach.guard.js';
import { Count } from '../../http/shown.js';
import { Operation } from '../operation.js';

class SuggestionQuery extends FileQuery {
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
  constructor(private readonly limits: Limits) {}

  @Post('v1/suggestions')
  @Operation('read', 'suggestDefinition', 'Propose a definition for a file. Nothing is stored', Suggestion)
  @KeepsToReach()
  @ApiProblems('missing_column')
  async suggest(@Query() { key = [], ...options }: SuggestionQuery, @FileBody() receive: ReceiveFile) {
    const body = await receive();
    return suggestDefinition(body, key, options, this.limits);
  }

  @Get('definition.schema.json')
  @Operation('public', 'getDefinitionSchema', 'The JSON Schema of definitions, for editors')
  @ApiOkResponse({ schema: { type: 'object', additionalProperties: true } })
  schema(): object {
    return definitionSchema();
  }
}
