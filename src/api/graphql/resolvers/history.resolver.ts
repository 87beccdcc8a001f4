import { Args, ArgsType, Field, Mutation, Query, Resolver } from '@nestjs/graphql';
import { readShape } from '../../../definition/shape/read-shape.js';
import { InferenceService } from '../../../facts/inference.service.js';
import type { LookupAnswer } from '../../../history/lookup-plan.js';
import type { Fallback } from '../../../history/lookup-rules.js';
import { LookupsService } from '../../../history/lookups.service.js';
import { OriginsService } from '../../../history/origins.service.js';
import { TrendsService } from '../../../history/trends.service.js';
import { VersionsService } from '../../../history/versions.service.js';
import { KNOWN_AFTER, KNOWN_AT } from '../../dto/known.dto.js';
import { FallbackChoice } from '../../dto/lookups.dto.js';
import { Origin } from '../../dto/origins.dto.js';
import { Trend } from '../../dto/trend.dto.js';
import { LINKED, RETIRED, SEEN, Version } from '../../dto/versions.dto.js';
import { Role } from '../../http/access.js';
import { IN_PARAMETERS } from '../../http/read-request.js';
import { connection, pageRequest } from '../types/connection.js';
import { OptionalFlag, OptionalText } from '../types/fields.js';
import { DifferenceConnection, LookupInput, LookupResult, VersionConnection } from '../types/history.js';
import { DimensionPageArgs, FOLD_COST, given, type Key, KeyArg, SCAN_COST, TextArg } from './arguments.js';

const FALLBACK = 'unknown, nearest or fail.';

@ArgsType()
class LookupsArgs {
  @Field() dimension!: string;
  @Field(() => [LookupInput]) lookups!: LookupInput[];
  @OptionalText(FALLBACK) fallback?: string | null;
}

@ArgsType()
class KnownLookupsArgs extends LookupsArgs {
  @OptionalText(KNOWN_AFTER) knownAfter?: string | null;
  @OptionalText(KNOWN_AT) knownAt?: string | null;
}

@ArgsType()
class KnownPageArgs extends DimensionPageArgs {
  @OptionalText(KNOWN_AFTER) knownAfter?: string | null;
  @OptionalText(KNOWN_AT) knownAt?: string | null;
}

@ArgsType()
class HistoryArgs extends KnownPageArgs {
  @Field(() => [String], { nullable: 'items' }) key!: Key;
  @OptionalFlag(LINKED) linked?: boolean | null;
  @OptionalFlag(RETIRED) retired?: boolean | null;
}

@ArgsType()
class VersionsArgs extends KnownPageArgs {
  @OptionalText('Only the versions that cover this date or time.') at?: string | null;
  @OptionalFlag() current?: boolean | null;
  @OptionalFlag() inferred?: boolean | null;
  @OptionalFlag() deleted?: boolean | null;
  @OptionalFlag(RETIRED) retired?: boolean | null;
  @OptionalFlag(SEEN) seen?: boolean | null;
  @OptionalText('Only the versions whose key or attributes hold this text.') search?: string | null;
}

@ArgsType()
class DiffArgs extends KnownPageArgs {
  @Field() from!: string;
  @OptionalText('By default, the current versions.') to?: string | null;
  @OptionalFlag(SEEN) seen?: boolean | null;
}

class FallbackArgument {
  @FallbackChoice() fallback!: Fallback;
}

const optionsOf = (fallback: unknown) => ({ whole: true, ...readShape(FallbackArgument, { fallback }, IN_PARAMETERS) });

const resultsOf = ({ results, cursor }: LookupAnswer) =>
  results.map((result) => ({ ...result, restatementCursor: cursor }));

@Resolver()
export class HistoryResolver {
  constructor(
    private readonly finder: LookupsService,
    private readonly inference: InferenceService,
    private readonly table: VersionsService,
    private readonly tracer: OriginsService,
    private readonly trends: TrendsService,
  ) {}

  @Query(() => LookupResult, { description: "A member's surrogate key at a time." })
  @Role('read')
  async lookup(
    @Args('dimension') dimension: string,
    @KeyArg() key: Key,
    @TextArg('at') at?: string | null,
    @TextArg('fallback', FALLBACK) fallback?: string | null,
    @TextArg('knownAfter', KNOWN_AFTER) knownAfter?: string | null,
    @TextArg('knownAt', KNOWN_AT) knownAt?: string | null,
  ) {
    const options = { ...optionsOf(fallback), ...given({ knownAfter, knownAt }) };
    return resultsOf(await this.finder.one(dimension, { key, at }, options))[0];
  }

  @Query(() => [LookupResult], { description: 'Many surrogate keys, in order and on one state.' })
  @Role('read')
  async lookups(@Args() { dimension, lookups, fallback, knownAfter, knownAt }: KnownLookupsArgs) {
    const options = { ...optionsOf(fallback), ...given({ knownAfter, knownAt }) };
    return resultsOf(await this.finder.many(dimension, lookups, options));
  }

  @Mutation(() => [LookupResult], { description: 'As `lookups`, but a missing member gets a placeholder.' })
  @Role('write')
  async inferMembers(@Args() { dimension, lookups, fallback }: LookupsArgs) {
    return resultsOf(await this.inference.lookUp(dimension, lookups, optionsOf(fallback)));
  }

  @Query(() => VersionConnection, { description: "A member's versions, in time order." })
  @Role('read')
  async history(@Args() args: HistoryArgs) {
    return connection(
      args,
      await this.table.history(args.dimension, args.key, { ...given(args), ...pageRequest(args) }),
    );
  }

  @Query(() => [Origin], { description: "The batch behind each value of a member's version.", complexity: FOLD_COST })
  @Role('read')
  origins(@Args('dimension') dimension: string, @KeyArg() key: Key, @TextArg('at') at?: string | null) {
    return this.tracer.list(dimension, { key, at });
  }

  @Query(() => VersionConnection, { description: 'The versions, by business key and then time.' })
  @Role('read')
  async versions(@Args() args: VersionsArgs) {
    return connection(args, await this.table.list(args.dimension, { ...given(args), ...pageRequest(args) }));
  }

  @Query(() => Version, { description: 'One version, retired or not.' })
  @Role('read')
  version(
    @Args('dimension') dimension: string,
    @Args('surrogateKey') surrogateKey: string,
    @TextArg('knownAfter', KNOWN_AFTER) knownAfter?: string | null,
    @TextArg('knownAt', KNOWN_AT) knownAt?: string | null,
  ) {
    return this.table.get(dimension, surrogateKey, given({ knownAfter, knownAt }));
  }

  @Query(() => DifferenceConnection, {
    description: 'The members that were added, removed or changed between two times.',
  })
  @Role('read')
  async diff(@Args() args: DiffArgs) {
    return connection(args, await this.table.diff(args.dimension, { ...given(args), ...pageRequest(args) }));
  }

  @Query(() => Trend, {
    description: 'How many members were added, changed and deleted in each period.',
    complexity: SCAN_COST,
  })
  @Role('read')
  trend(@Args('dimension') dimension: string) {
    return this.trends.of(dimension);
  }
}
