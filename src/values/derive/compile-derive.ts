import { DimkeeperError } from '../../model/errors.js';
import { invalidValue, quoted, ValueFault, type Cell } from '../cells.js';
import { ExactNumber, isJsonObject, parseJson, type Json } from '../json.js';
import { plainNumber } from '../number-spellings.js';
import { unstorable } from '../read-text.js';
import { asCell, DeriveFault, Exact, type FieldValue, type Operand } from './operands.js';
import { AMONG, OPERATORS } from './operators.js';

type Inputs = readonly (FieldValue | null)[];
type Step = (inputs: Inputs) => Operand;

export interface Derivation {
  /** The input fields that it reads. */
  fields: string[];
  /** `inputs` are in the order of `fields`. */
  evaluate: (inputs: Inputs) => Cell | ValueFault;
}

const MAX_STEPS = 5000;

/** Reads a JSON Logic expression, or throws `invalid_definition`. `path` is its place in the definition. */
export function compileDerive(text: string, path = 'derive'): Derivation {
  const compiler = new Compiler(path);
  const root = compiler.compile(parseJson(text));
  return {
    fields: compiler.fields,
    evaluate(inputs) {
      try {
        return asCell(root(inputs));
      } catch (error) {
        if (error instanceof DeriveFault) return error.fault;
        throw error;
      }
    },
  };
}

class Compiler {
  readonly fields: string[] = [];
  private steps = 0;

  constructor(private readonly path: string) {}

  compile(node: Json): Step {
    if (++this.steps > MAX_STEPS) throw this.fault(`has over ${MAX_STEPS} parts`, 'Compute it in the source.');
    if (Array.isArray(node)) throw this.fault('has a list where a value belongs', 'Only "in" takes a list.');
    if (!isJsonObject(node)) return this.constant(node);
    const [entry, ...others] = Object.entries(node);
    if (!entry || others.length > 0) {
      throw this.fault('has an object that is not one operation', 'Write each as { "operator": [operands] }.');
    }
    const [name, given] = entry;
    const operands = Array.isArray(given) ? given : [given];
    return name === 'var' ? this.field(operands) : this.operation(name, operands);
  }

  private constant(node: string | number | ExactNumber | boolean | null): Step {
    const isNumber = typeof node === 'number' || node instanceof ExactNumber;
    const read = isNumber ? plainNumber(node instanceof ExactNumber ? node.text : String(node)) : node;
    const value = typeof read === 'string' ? (unstorable(read) ?? (isNumber ? new Exact(read) : read)) : read;
    if (value instanceof ValueFault) throw this.fault('has a constant that is not valid', value.message);
    return () => value;
  }

  private field([name, otherwise = null, ...more]: Json[]): Step {
    if (typeof name !== 'string' || name === '' || unstorable(name) || more.length > 0) {
      throw this.fault('has a "var" that names no field', 'Write { "var": "field" } or { "var": ["field", default] }.');
    }
    if (!this.fields.includes(name)) this.fields.push(name);
    const place = this.fields.indexOf(name);
    const fallback = this.compile(otherwise);
    return (inputs) => {
      const cell = inputs[place]?.cell;
      if (typeof cell !== 'object' || cell.kind !== 'error') return inputs[place] ?? fallback(inputs);
      throw new DeriveFault(invalidValue(cell.text, `in ${quoted(name)} is an error. Correct it in the source.`));
    };
  }

  private operation(name: string, operands: Json[]): Step {
    const list = name === 'in' && operands.length === 2 && Array.isArray(operands[1]) ? operands[1] : undefined;
    const operator = list ? AMONG : OPERATORS.get(name);
    if (!operator) {
      const known = ['var', ...OPERATORS.keys()].join(' ');
      throw this.fault(`has the unknown operator ${quoted(name)}`, `The operators are: ${known}`);
    }
    const { least, most, apply } = operator;
    if (operands.length < least || operands.length > most) {
      const wanted = least === most ? least : most === Infinity ? `at least ${least}` : `${least} or ${most}`;
      throw this.fault(`gives ${quoted(name)} ${operands.length} operands`, `Give it ${wanted}.`);
    }
    const steps = (list ? [operands[0] ?? null, ...list] : operands).map((operand) => this.compile(operand));
    return (inputs) => apply(steps.map((step) => () => step(inputs)));
  }

  private fault(problem: string, hint: string): DimkeeperError {
    return new DimkeeperError('invalid_definition', { detail: `${this.path} ${problem}.`, hint });
  }
}
