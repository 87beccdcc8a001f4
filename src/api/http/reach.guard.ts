import { createParamDecorator, Injectable, SetMetadata, type CanActivate, type ExecutionContext } from '@nestjs/common';
import type { Request } from 'express';
import { FactsService } from '../../facts/facts.service.js';
import type { Reach } from '../../model/reach.js';
import { batchNamed } from '../../persistence/catalogue/batch-rows.js';
import { Database } from '../../persistence/database.js';
import { quoted } from '../../values/cells.js';
import { accessOf, requestOf } from './access.js';
import { notesOf } from './request-notes.js';

const SUBJECT = Symbol('what a call is about');

/** The kind of thing that a call is about, and the parameter that names it. */
type Subject = [kind: 'dimension' | 'batch' | 'fact', parameter: string];

/** For a resolver that names its subject otherwise than in an argument `dimension` or `batch`. */
export const About = (...subject: Subject): MethodDecorator => SetMetadata(SUBJECT, subject);

/** For a handler that has no one subject. It tells of no dimension, or of those in its `CallerReach` alone. */
export const KeepsToReach = (): MethodDecorator => SetMetadata(SUBJECT, 'none');

export const reachOf = (request: Request): Reach => notesOf(request).caller!.reach;

export const CallerReach = createParamDecorator((_: unknown, context) => reachOf(requestOf(context)));

const BY_PATH: [RegExp, Subject][] = [
  [/^\/v1\/dimensions\/:name(\/|$)/, ['dimension', 'name']],
  [/^\/v1\/batches\/:id(\/|$)/, ['batch', 'id']],
  [/^\/v1\/facts\/:name(\/|$)/, ['fact', 'name']],
];
const BY_ARGUMENT = ['dimension', 'batch'] as const;

type Named = Record<string, string | undefined>;

/** Keeps a key to its dimensions. An operation whose subject it cannot tell is closed to such a key. */
@Injectable()
export class ReachGuard implements CanActivate {
  constructor(
    private readonly database: Database,
    private readonly facts: FactsService,
  ) {}

  canActivate(context: ExecutionContext): true | Promise<true> {
    const reach = notesOf(requestOf(context)).caller?.reach;
    return !reach?.patterns || accessOf(context) === 'public' || this.admit(context, reach);
  }

  private async admit(context: ExecutionContext, reach: Reach): Promise<true> {
    const marked = Reflect.getOwnMetadata(SUBJECT, context.getHandler()) as Subject | 'none' | undefined;
    if (marked === 'none') return true;
    const { named, subjects } = callOf(context);
    if (marked) subjects.push(marked);
    if (subjects.length === 0) throw reach.refusal('This operation');
    for (const [kind, parameter] of subjects) {
      const name = named[parameter];
      if (typeof name !== 'string') throw reach.refusal('This operation');
      if (kind === 'dimension') reach.require([name], `The dimension ${quoted(name)}`);
      else if (kind === 'fact') await this.facts.find(name, reach);
      else reach.require([(await batchNamed(this.database, name)).dimension], `Batch ${name}`);
    }
    return true;
  }
}

/** A call's parameters, and the subjects that its path or its arguments show. */
function callOf(context: ExecutionContext): { named: Named; subjects: Subject[] } {
  if (context.getType() !== 'http') {
    const named = context.getArgByIndex<Named>(1);
    return { named, subjects: BY_ARGUMENT.filter((kind) => kind in named).map((kind) => [kind, kind]) };
  }
  const { params, route } = context.getArgByIndex<{ params: Named; route: { path: string } }>(0);
  return { named: params, subjects: BY_PATH.filter(([path]) => path.test(route.path)).map(([, subject]) => subject) };
}
