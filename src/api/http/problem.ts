import { applyDecorators, HttpException } from '@nestjs/common';
import { ObjectType } from '@nestjs/graphql';
import { ApiExtraModels, ApiProperty, ApiPropertyOptional, ApiResponse, getSchemaPath } from '@nestjs/swagger';
import {
  DimkeeperError,
  ERRORS,
  invalidRequest,
  ROW_CODES,
  type ErrorCode,
  type Reject,
  type RowCode,
} from '../../model/errors.js';
import { Count, Shown, TextOrNull } from './shown.js';

export const PROBLEM_TYPE = 'application/problem+json';

@ObjectType('Reject')
export class RowReject implements Reject {
  @Count('Counts data rows from 1.') row!: number;
  @Shown({ optional: true, type: 'integer', description: 'Where the row starts, in a file that has lines.' })
  line?: number;
  @Shown({ optional: true, description: 'The part file that has the row, in a zip or a form.' })
  file?: string;
  @TextOrNull() column!: string | null;
  @Shown({ enum: ROW_CODES }) code!: RowCode;
  @Shown({ description: 'What is wrong, and what to do.' }) message!: string;
}

/** An RFC 9457 problem document. */
export class Problem {
  @ApiProperty({ example: 'urn:dimkeeper:problem:not_found' })
  type!: string;

  @ApiProperty()
  title!: string;

  @ApiProperty({ type: 'integer' })
  status!: number;

  @ApiProperty({ enum: Object.keys(ERRORS), description: 'Stable. Later releases may add codes.' })
  code!: ErrorCode;

  @ApiProperty({ description: 'What is wrong, and where.' })
  detail!: string;

  @ApiProperty({ description: 'What to do next.' })
  hint!: string;

  @ApiPropertyOptional({ type: [RowReject], description: 'The first 100 rejected rows.' })
  errors?: RowReject[];

  @ApiPropertyOptional({ description: 'The id of the batch that this is about.' })
  batch?: string;
}

export function problemOf({ code, details }: DimkeeperError): Problem {
  const [status, title] = ERRORS[code];
  return { type: `urn:dimkeeper:problem:${code}`, title, status, code, ...details };
}

/** What the caller is told of anything that was thrown. A fault of the service gives nothing away. */
export function toDimkeeperError(error: unknown): DimkeeperError {
  if (error instanceof DimkeeperError) return error;
  // TypeORM wraps what its driver throws.
  if (error instanceof Error && 'driverError' in error) return toDimkeeperError(error.driverError);
  const status = error instanceof HttpException ? error.getStatus() : undefined;
  if (status === 404) {
    const hint = 'Check the method and the path. /docs lists the routes.';
    return new DimkeeperError('not_found', { detail: 'There is no such route.', hint });
  }
  if (status === 400 || error instanceof URIError) {
    return invalidRequest('The path cannot be decoded.', 'Percent-encode it as UTF-8.');
  }
  const hint = "Nothing is wrong with the request. Report it with the answer's X-Request-Id, which the log has too.";
  return new DimkeeperError(
    'internal_error',
    { detail: 'The service met a fault of its own.', hint },
    { cause: error },
  );
}

/** Documents the problems that a route may answer with. Those that any route may give are added for all. */
export function ApiProblems(...codes: ErrorCode[]): MethodDecorator & ClassDecorator {
  const statuses = new Set(codes.map((code) => ERRORS[code][0]));
  const responses = [...statuses].map((status) =>
    ApiResponse({ status, ...problemResponse(codes.filter((code) => ERRORS[code][0] === status)) }),
  );
  return applyDecorators(ApiExtraModels(Problem), ...responses);
}

export function problemResponse(codes: ErrorCode[]) {
  return {
    description: codes.map((code) => `\`${code}\`: ${ERRORS[code][1]}.`).join(' '),
    content: { [PROBLEM_TYPE]: { schema: { $ref: getSchemaPath(Problem) } } },
  };
}
