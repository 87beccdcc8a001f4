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
    description: 'The most items on the page: from 0 to 10,000, and 100 unless it is given.',
  })
  first?: number | null;

  @OptionalText('A cursor of the page before.')
  after?: string | null;
}

/** A page of no items is read as a page of one, to learn whether there is a next. */
export function pageRequest({ first, after }: PageArgs): PageRequest {
  return { limit: Math.max(pageSize(first, 'first', 0), 1), after: after ?? undefined };
}

export function connection<T>({ first }: PageArgs, { items: read, next, cursorAt }: CursorPage<T>) {
  const items = first === 0 ? [] : read;
  const hasNextPage = next !== null || items.length < read.length;
  const [startCursor = null, endCursor = null] = items.length > 0 ? [cursorAt(0), cursorAt(items.length - 1)] : [];
  return {
    nodes: items,
    edges: items.map((node, i) => ({ node, cursor: cursorAt(i) })),
    pageInfo: { hasNextPage, hasPreviousPage: false, startCursor, endCursor } satisfies PageInfo,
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
