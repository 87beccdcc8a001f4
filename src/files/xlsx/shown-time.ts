import { symbolsOf, type Section } from './format-code.js';

/** Each unit's milliseconds, and how many of it make the next. */
const UNITS: Record<string, [number, number] | undefined> = { h: [3_600_000, 24], m: [60_000, 60], s: [1000, 60] };

/** For a time of day or a duration. Hours have two digits, but on a clock of twelve. */
export function timeWriter(section: Section): (millis: number) => string {
  const symbols = symbolsOf(section);
  const ofTwelve = symbols.includes('/p');
  const step = 1000 / 10 ** Math.min(3, /\.(0+)/.exec(symbols)?.[1]?.length ?? 0);
  return (signed) => {
    const millis = Math.round(Math.abs(signed) / step) * step;
    let decimals = 0;
    const parts = section.tokens.map(({ text, literal }) => {
      if (literal) return text;
      if (text === '0') return String(Math.floor(millis / 10 ** (3 - ++decimals)) % 10);
      if (text.includes('/p')) return text.toUpperCase().split('/')[Math.floor(millis / 43_200_000) % 2];
      const letters = text.replace(/[[\]]/g, '');
      const unit = UNITS[letters.charAt(0)];
      if (!unit) return text;
      const elapsed = Math.floor(millis / unit[0]);
      const count = letters === text ? elapsed % unit[1] : elapsed;
      const isHour = letters.startsWith('h');
      const width = (isHour && !ofTwelve) || letters.length > 1 ? 2 : 1;
      return String(isHour && ofTwelve ? count % 12 || 12 : count).padStart(width, '0');
    });
    return (signed < 0 && millis > 0 ? '-' : '') + parts.join('').trim();
  };
}
