import { FreeText } from '../../definition/shape/property.js';

export class RowsQuery {
  @FreeText({ description: 'The `Rows-Cursor` of the last answer. Without it, all rows come.', maxLength: 200 })
  after?: string;
}

export const ROWS_HEADERS = {
  'Rows-Cursor': { description: 'The next `after`.', schema: { type: 'string' } },
  'Rows-Count': { description: 'How many rows the answer has.', schema: { type: 'integer' } },
  'Rows-Extent': {
    description: 'With `all`, the rows replace the copy, and their columns may be new.',
    schema: { type: 'string', enum: ['all', 'changed'] },
  },
};
