import type { Dimension, SentColumn, SentDefinition } from '../../api/types';

export interface DraftColumn extends SentColumn {
  role: 'key' | 'attribute' | 'out';
  /** Its name in the standing definition, if it is there. */
  was?: string;
}

/** A definition as a form holds it. What the form has no control for is carried along. */
export interface Draft extends Omit<SentDefinition, 'businessKey' | 'attributes'> {
  list: DraftColumn[];
}

export function draftOf({ name, revision, businessKey, attributes, ...rest }: Dimension): Draft {
  return {
    ...rest,
    list: [
      ...businessKey.map((part): DraftColumn => ({ ...part, role: 'key', was: part.name })),
      ...attributes.map((each): DraftColumn => ({
        ...each,
        role: each.discontinued ? 'out' : 'attribute',
        was: each.name,
      })),
    ],
  };
}

/** A standing attribute that is left out is discontinued. Any other becomes a field that no load warns of. */
export function definitionOf({ list, ...rest }: Draft): SentDefinition {
  const isDropped = ({ role, was }: DraftColumn) => role === 'out' && was === undefined;
  const ignoring = <S extends { ignoredFields?: string[] }>(settings: S, feeder: string | undefined): S => {
    const dropped = list.filter((column) => isDropped(column) && column.fedBy === feeder);
    const fields = [...(settings.ignoredFields ?? []), ...dropped.map(({ source, name }) => source ?? name)];
    const ignoredFields = [...new Set(fields.flatMap((field) => field.trim() || []))];
    return { ...settings, ignoredFields: ignoredFields.length > 0 ? ignoredFields : undefined };
  };
  return {
    businessKey: list
      .filter(({ role }) => role === 'key')
      .map(fitted)
      .map(keyPartOf),
    attributes: list
      .filter((column) => column.role !== 'key' && !isDropped(column))
      .map(fitted)
      .map(attributeOf),
    ...rest,
    source: ignoring(rest.source, undefined),
    sources:
      rest.sources &&
      Object.fromEntries(Object.entries(rest.sources).map(([name, each]) => [name, ignoring(each, name)])),
  };
}

/** Without the properties of other types. The draft keeps them, for a change of type that is taken back. */
function fitted(column: DraftColumn): DraftColumn {
  return {
    ...column,
    ...(column.type !== 'text' && { maxLength: undefined, exact: undefined, case: undefined }),
    ...(column.type !== 'decimal' && { precision: undefined, scale: undefined }),
  };
}

function keyPartOf({
  role,
  was,
  scd,
  required,
  fillNulls,
  previousColumn,
  currentColumn,
  ...part
}: DraftColumn): SentColumn {
  return part;
}

function attributeOf({ role, was, nullable, ...attribute }: DraftColumn): SentColumn {
  const isRenamed = was !== undefined && was !== attribute.name;
  return { ...attribute, discontinued: role === 'out', ...(isRenamed && { renamedFrom: was }) };
}

/** A suggested column keeps its field, whatever it is then named. */
export function suggestedColumn(column: SentColumn, role: DraftColumn['role']): DraftColumn {
  return { ...column, source: column.source ?? column.name, role };
}
