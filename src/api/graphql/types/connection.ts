import type { Type } from '@nestjs/common';
import { ArgsType, Field, Int, ObjectType } from '@nestjs/graphql';
import { pageSize, type CursorPage, type PageRequest } from '../../../model/page.js';
import { OptionalText } from './fields.js';

@ObjectType()
export class PageInfo {
  @Field() hasNextPage!: boolean;
  @Field({ description: 'Lists are read forwards only, so this is false.' }) hasPreviousPage!: boolean;
  @OptionalText() startCursor!: string | null;
  @OptionalText() endCursor!: string | null;
}

@ArgsType()
export class PageArgs {
  @Field(() => Int, {
    nullable: true,
    description: 'The most items on the page: 100 unless it is given, and at most 10,000.',
  })
  first?: number | null;

  @OptionalText('A cursor of the page before.')
  after?: string | null;
}

export function pageRequest({ first, after }: PageArgs): PageRequest {
  return { limit: pageSize(first, 'first'), after: after ?? undefined };
}

export function connection<T>({ items, next, cursorAt }: CursorPage<T>) {
  const [startCursor = null, endCursor = null] = items.length > 0 ? [cursorAt(0), cursorAt(items.length - 1)] : [];
  return {
    nodes: items,
    edges: items.map((node, i) => ({ node, cursor: cursorAt(i) })),
    pageInfo: { hasNextPage: next !== null, hasPreviousPage: false, startCursor, endCursor } satisfies PageInfo,
  };
}

/** The Relay connection of an object type. */
export function connectionOf(Node: Type, name = Node.name): Type {
  @ObjectType(`${name}Edge`)
  class Edge {
    @Field(() => Node) node!: object;
    @Field() cursor!: string;
  }

  @ObjectType(`${name}Connection`)
  class Connection {
    @Field(() => [Node]) nodes!: object[];
    @Field(() => [Edge]) edges!: Edge[];
    @Field() pageInfo!: PageInfo;
  }
  return Connection;
}
