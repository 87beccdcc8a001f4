import { ObjectType } from '@nestjs/graphql';
import type { Trend as ShownTrend, TrendPeriod as ShownPeriod } from '../../history/trend.js';
import { type Step, STEPS } from '../../time/periods.js';
import { Count, Shown } from '../http/shown.js';

@ObjectType({ description: 'How many members a diff over the period lists, with `seen`.' })
class TrendPeriod implements ShownPeriod {
  @Shown({ description: "Its first day, in the dimension's zone." }) from!: string;
  @Count() added!: number;
  @Count() changed!: number;
  @Count() deleted!: number;
}

@ObjectType()
export class Trend implements ShownTrend {
  @Shown({ enum: STEPS }) step!: Step;
  @Shown({ type: [TrendPeriod], description: 'Those with any change, oldest first.' }) periods!: TrendPeriod[];
}
