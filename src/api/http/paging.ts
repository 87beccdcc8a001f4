import type { Type } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { FreeText, Whole } from '../../definition/shape/property.js';
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE, type Page, type PageRequest } from '../../model/page.js';
import { TextOrNull } from './shown.js';

export class PageQuery implements PageRequest {
  @Whole(1, MAX_PAGE_SIZE, { description: `The most items on a page; ${DEFAULT_PAGE_SIZE} unless it is given.` })
  limit?: number;

  @FreeText({ description: 'The `next` of the page before.' })
  after?: string;
}

/** The base of a page's schema: `class BatchPage extends PageOf(Batch) {}`. */
export function PageOf<T>(Item: Type<T>): Type<Page<T>> {
  class ItemPage implements Page<T> {
    @ApiProperty({ type: [Item] })
    items!: T[];

    @TextOrNull('Pass it as `after` for the next page. Null on the last.')
    next!: string | null;
  }
  return ItemPage;
}
