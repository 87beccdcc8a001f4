import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { VERSION } from '../../config/version.js';
import { type ErrorCode, ERRORS } from '../../model/errors.js';
import { Problem, problemResponse } from '../http/problem.js';

type Operation = NonNullable<OpenAPIObject['paths'][string]['get']> & { 'x-role'?: string };

export function describeApi(app: INestApplication): OpenAPIObject {
  const head = new DocumentBuilder()
    .setTitle('Dimkeeper')
    .setDescription('Slowly changing dimensions on PostgreSQL. Answers may gain fields, and codes may gain values.')
    .setVersion(VERSION)
    .setLicense('MIT', 'https://opensource.org/license/mit')
    .addBearerAuth({ type: 'http', bearerFormat: undefined, description: 'A secret from DIMKEEPER_API_KEYS.' })
    .build();
  const document = SwaggerModule.createDocument(app, head, { extraModels: [Problem] });
  for (const path of Object.values(document.paths)) (Object.values(path) as Operation[]).forEach(addCommonParts);
  return document;
}

/** What follows from an operation's role and from its having a body. */
function addCommonParts(operation: Operation): void {
  const codes: ErrorCode[] = ['unavailable'];
  if (operation['x-role'] !== 'public') {
    codes.push('invalid_request', 'unauthorized', 'forbidden');
    operation.security = [{ bearer: [] }];
    operation.description = [operation.description, `Needs the role \`${operation['x-role']}\`.`].join('\n\n').trim();
  }
  if (operation.parameters?.some((parameter) => 'in' in parameter && parameter.in === 'path')) codes.push('not_found');
  if (operation.requestBody) codes.push('malformed_body', 'limit_exceeded', 'unsupported_media_type');
  for (const code of codes) {
    const [status] = ERRORS[code];
    operation.responses[status] ??= problemResponse(codes.filter((other) => ERRORS[other][0] === status));
  }
}
