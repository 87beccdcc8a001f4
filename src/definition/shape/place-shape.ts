import { Text } from './property.js';

/** One of the user's tables. */
export class PlaceDto {
  @Text({ description: 'Its schema, spelt exactly and without quotes.', required: true })
  schema!: string;

  @Text({ description: 'Its name, likewise.', required: true })
  name!: string;
}
