import {
  GraphQLBoolean,
  type GraphQLFieldConfigMap,
  GraphQLInt,
  GraphQLList,
  GraphQLNonNull,
  GraphQLObjectType,
  type GraphQLOutputType,
  type GraphQLSchema,
  GraphQLString,
} from 'graphql';
import { sharedKnown } from '../../../history/as-known.js';
import type { Dimension } from '../../../model/definition.js';
import type { JsonObject } from '../../../values/json.js';
import { KNOWN_AFTER, KNOWN_AT } from '../../dto/known.dto.js';
import { LINKED, RETIRED, SEEN } from '../../dto/versions.dto.js';
import { JsonScalar } from '../../http/json-scalar.js';
import { given, type Key } from '../resolvers/arguments.js';
import { connection, type PageArgs, pageRequest } from '../types/connection.js';
import { type NamedColumn, namedColumns, scalarOf } from './columns.js';
import { testsOf, type Where, whereType } from './filters.js';
import { type Node, type Reads, referenceInstant } from './reads.js';

type Fields<Source> = GraphQLFieldConfigMap<Source, { reads: Reads }>;
type KnownArgs = { knownAfter?: string | null; knownAt?: string | null };
type HistoryArgs = PageArgs & { linked?: boolean | null; retired?: boolean | null };
type Timed = { at?: string | null };

const required = <T extends GraphQLOutputType>(type: T) => new GraphQLNonNull(type);
const listOf = (type: GraphQLOutputType) => required(new GraphQLList(required(type)));

const PAGE = { first: { type: GraphQLInt }, after: { type: GraphQLString } };
const KEY = { key: { type: new GraphQLNonNull(new GraphQLList(GraphQLString)) } };
const AT = { at: { type: GraphQLString, description: 'A date or a time.' } };
const KNOWN = {
  knownAfter: { type: GraphQLString, description: KNOWN_AFTER },
  knownAt: { type: GraphQLString, description: KNOWN_AT },
};
const FLAG = { type: GraphQLBoolean };
const WITH_RETIRED = { retired: { ...FLAG, description: RETIRED } };

const historyPage = (args: HistoryArgs) => ({
  ...pageRequest(args),
  linked: args.linked ?? false,
  retired: args.retired ?? false,
});

/** One dimension's types and queries. Their names have an underscore, which no fixed name has. */
export class DimensionTypes {
  /** It grows as fields are defined. */
  private readonly types: GraphQLObjectType[] = [];
  readonly version: GraphQLObjectType;
  private readonly connection: GraphQLObjectType;
  private readonly columns: ReturnType<typeof namedColumns>;

  /** `all` is complete before `build` is called. */
  constructor(
    readonly dimension: Dimension,
    private readonly fixed: GraphQLSchema,
    private readonly all: ReadonlyMap<string, DimensionTypes>,
  ) {
    this.columns = namedColumns(dimension.definition);
    this.version = this.type('Version', () => this.versionFields());
    const edge = this.type('Edge', () => ({
      node: { type: required(this.version) },
      cursor: { type: required(GraphQLString) },
    }));
    this.connection = this.type('Connection', () => ({
      nodes: { type: listOf(this.version) },
      edges: { type: listOf(edge) },
      pageInfo: { type: required(fixed.getType('PageInfo') as GraphQLObjectType) },
    }));
  }

  /** Defines the types' fields, which the schema would otherwise do for all dimensions at once. Gives the queries. */
  build(): Fields<unknown> {
    const { dimension } = this;
    for (const type of this.types) type.getFields();
    const columns = [...this.columns.key, ...this.columns.attributes];
    const where = whereType(this.typeName('Filter'), columns);
    where?.getFields();
    // It goes down to every nested field, whatever dimension that reads.
    const knownOf = ({ knownAfter, knownAt }: KnownArgs) =>
      sharedKnown(dimension, given({ knownAfter, knownAt }), [dimension.name]);
    return {
      [`${dimension.name}_version`]: {
        description: "A member's version at a time, or its current one. Null where it has none.",
        type: this.version,
        args: { ...KEY, ...AT, ...KNOWN },
        resolve: async (_, args: { key: Key } & Timed & KnownArgs, { reads }) =>
          reads.versionAt(dimension, args.key, await reads.instantOf(dimension, args.at, knownOf(args)), knownOf(args)),
      },
      [`${dimension.name}_versions`]: {
        description: 'The versions, by business key and then time.',
        type: required(this.connection),
        args: {
          ...AT,
          current: FLAG,
          inferred: FLAG,
          deleted: FLAG,
          ...WITH_RETIRED,
          seen: { ...FLAG, description: SEEN },
          ...(where && { where: { type: where } }),
          ...PAGE,
          ...KNOWN,
        },
        resolve: async (_, args: PageArgs & Timed & KnownArgs & { where?: Where | null }, { reads }) => {
          const tests = testsOf(args.where, columns, dimension.definition);
          return connection(
            args,
            await reads.list(dimension, { ...given(args), tests, ...pageRequest(args) }, knownOf(args)),
          );
        },
      },
      [`${dimension.name}_history`]: {
        description: "A member's versions, in time order.",
        type: required(this.connection),
        args: { ...KEY, linked: { ...FLAG, description: LINKED }, ...WITH_RETIRED, ...PAGE, ...KNOWN },
        resolve: async (_, args: HistoryArgs & KnownArgs & { key: Key }, { reads }) =>
          connection(args, await reads.history(dimension, args.key, historyPage(args), knownOf(args))),
      },
    };
  }

  private versionFields(): Fields<Node> {
    const { dimension } = this;
    const {
      key: _key,
      attributes: _attributes,
      ...plain
    } = (this.fixed.getType('Version') as GraphQLObjectType).toConfig().fields;
    const keyOf = ({ key }: Node) => dimension.definition.businessKey.map(({ name }) => key[name]);
    return {
      ...plain,
      ...this.valuesField('key', 'Key'),
      ...this.valuesField('attributes', 'Attributes'),
      keyJson: { type: required(JsonScalar), resolve: ({ key }) => key },
      attributesJson: { type: required(JsonScalar), resolve: ({ attributes }) => attributes },
      ...this.referencesField(),
      history: {
        description: "All of this member's versions, in time order.",
        type: required(this.connection),
        args: { ...WITH_RETIRED, ...PAGE },
        resolve: async (node, args: HistoryArgs, { reads }) =>
          connection(args, await reads.history(dimension, keyOf(node), historyPage(args), node.known)),
      },
    };
  }

  private valuesField(part: 'key' | 'attributes', suffix: string): Fields<Node> {
    const fieldOf = ({ field, name, column }: NamedColumn) =>
      [field, { type: scalarOf(column), resolve: (values: JsonObject) => values[name] }] as const;
    const fields = this.columns[part].map(fieldOf);
    return fields.length > 0 ? { [part]: { type: required(this.type(suffix, () => Object.fromEntries(fields))) } } : {};
  }

  private referencesField(): Fields<Node> {
    const { dimension } = this;
    const fields: Fields<Node> = {};
    for (const { field, name, column } of this.columns.attributes) {
      const target = this.all.get(dimension.definition.attributes.find((each) => each === column)?.references ?? '');
      if (!target) continue;
      fields[field] = {
        type: target.version,
        args: AT,
        resolve: async (node, { at }: Timed, { reads }) =>
          reads.follow(
            target.dimension,
            node.attributes[name],
            (await reads.instantOf(dimension, at, node.known)) ?? referenceInstant(dimension, node),
            node.known,
          ),
      };
    }
    if (Object.keys(fields).length === 0) return {};
    const description = 'The versions that its attributes name, at the same instant.';
    return {
      references: { type: required(this.type('References', () => fields)), description, resolve: (node) => node },
    };
  }

  private type<Source>(suffix: string, fields: () => Fields<Source>): GraphQLObjectType {
    const type = new GraphQLObjectType({ name: this.typeName(suffix), fields });
    this.types.push(type);
    return type;
  }

  private typeName(suffix: string): string {
    const { name } = this.dimension;
    return `${name[0]!.toUpperCase()}${name.slice(1)}_${suffix}`;
  }
}
