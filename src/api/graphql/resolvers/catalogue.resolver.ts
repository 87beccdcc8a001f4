import { Args, Mutation, Query, Resolver } from '@nestjs/graphql';
import { DimensionsService } from '../../../definition/dimensions.service.js';
import { parseDefinition } from '../../../definition/parse-definition.js';
import { showDefinition } from '../../../definition/show-definition.js';
import { DefinitionChanges } from '../../../evolving/definition-changes.js';
import { FactsService } from '../../../facts/facts.service.js';
import { SyncService } from '../../../facts/syncing/sync.service.js';
import type { Dimension as Registered } from '../../../model/definition.js';
import { mapPage } from '../../../model/page.js';
import type { Reach } from '../../../model/reach.js';
import { REBUILD } from '../../dto/dimensions.dto.js';
import { FULL_SYNC, Sync } from '../../dto/sync.dto.js';
import { Caller, Role } from '../../http/access.js';
import { JsonScalar } from '../../http/json-scalar.js';
import { About, CallerReach, KeepsToReach } from '../../http/reach.guard.js';
import {
  DefinitionChange,
  Dimension,
  DimensionConnection,
  Fact,
  FactConnection,
  RevisionConnection,
} from '../types/catalogue.js';
import { connection, PageArgs, pageRequest } from '../types/connection.js';
import { DimensionPageArgs, FlagArg, given, IfLastBatchArg } from './arguments.js';

const DefinitionArg = () =>
  Args('definition', { type: () => JsonScalar, description: 'An object, or its text as YAML or JSON.' });

const read = (definition: unknown) =>
  typeof definition === 'string' ? parseDefinition(definition, 'yaml') : definition;

const shown = ({ name, revision, definition, overdue }: Registered & { overdue?: boolean }) => ({
  name,
  revision,
  overdue,
  definition: showDefinition(definition),
});

@Resolver()
export class CatalogueResolver {
  constructor(
    private readonly registered: DimensionsService,
    private readonly definitions: DefinitionChanges,
    private readonly factFiles: FactsService,
    private readonly syncer: SyncService,
  ) {}

  @Query(() => Dimension)
  @Role('read')
  @About('dimension', 'name')
  async dimension(@Args('name') name: string) {
    const [found] = await this.registered.withFreshness([await this.registered.get(name)]);
    return shown(found!);
  }

  @Query(() => DimensionConnection, { description: 'In the order of their names.' })
  @Role('read')
  @KeepsToReach()
  async dimensions(@Args() args: PageArgs, @CallerReach() reach: Reach) {
    return connection(args, mapPage(await this.registered.page(pageRequest(args), reach), shown));
  }

  @Query(() => RevisionConnection, { description: 'Every definition that a dimension has had, oldest first.' })
  @Role('read')
  async revisions(@Args() args: DimensionPageArgs) {
    return connection(args, await this.registered.revisions(args.dimension, pageRequest(args)));
  }

  @Mutation(() => DefinitionChange, { description: 'Register a dimension, or change its definition.' })
  @Role('admin')
  @About('dimension', 'name')
  async putDimension(
    @Args('name') name: string,
    @DefinitionArg() definition: unknown,
    @CallerReach() reach: Reach,
    @Caller() sentBy: string | null,
    @FlagArg('dryRun') dryRun?: boolean | null,
    @FlagArg('seal', 'Seal the history, if the change would otherwise rewrite it.') seal?: boolean | null,
    @FlagArg('rebuild', REBUILD) rebuild?: boolean | null,
    @IfLastBatchArg() ifLastBatch?: string,
  ) {
    const options = { ...given({ dryRun, seal, rebuild }), ifLastBatch, sentBy };
    const { dimension, ...done } = await this.definitions.put(name, read(definition), reach, options);
    return { ...shown(dimension), ...done };
  }

  @Mutation(() => Boolean, { description: 'Delete a dimension, with its table and all its history.' })
  @Role('admin')
  @About('dimension', 'name')
  async deleteDimension(
    @Args('name') name: string,
    @Args('confirm', { description: 'Its name again.' }) confirm: string,
    @CallerReach() reach: Reach,
  ) {
    await this.definitions.remove(name, confirm, reach);
    return true;
  }

  @Query(() => Fact)
  @Role('read')
  @About('fact', 'name')
  fact(@Args('name') name: string, @CallerReach() reach: Reach) {
    return this.factFiles.showLazily(name, reach);
  }

  @Query(() => FactConnection)
  @Role('read')
  @KeepsToReach()
  async facts(@Args() args: PageArgs, @CallerReach() reach: Reach) {
    return connection(args, await this.factFiles.listLazily(pageRequest(args), reach));
  }

  @Mutation(() => Fact, { description: 'Register how the rows of a fact file find their dimensions.' })
  @Role('admin')
  @About('fact', 'name')
  async putFact(@Args('name') name: string, @DefinitionArg() definition: unknown, @CallerReach() reach: Reach) {
    return (await this.factFiles.put(name, read(definition), reach)).fact;
  }

  @Mutation(() => Sync, { description: 'Key the rows of a fact table where they lie.' })
  @Role('write')
  @About('fact', 'name')
  syncFact(
    @Args('name') name: string,
    @CallerReach() reach: Reach,
    @FlagArg('full', FULL_SYNC) full?: boolean | null,
    @FlagArg('dryRun') dryRun?: boolean | null,
  ) {
    return this.syncer.sync(name, reach, given({ full, dryRun }));
  }

  @Mutation(() => Boolean)
  @Role('admin')
  @About('fact', 'name')
  async deleteFact(@Args('name') name: string, @CallerReach() reach: Reach) {
    await this.factFiles.remove(name, reach);
    return true;
  }
}
