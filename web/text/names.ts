// How the data's own names and numbers appear on the page.

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉";
const inDigits = (digits: string, value: number | string) =>
  String(value).replace(/\d/g, (digit) => digits[Number(digit)] ?? "");

export const subscripted = (symbol: string, row: number) => symbol + inDigits(SUBSCRIPTS, row + 1);

/** x₁ is the first point, so the first unnamed feature is x⁽¹⁾, as in the textbooks. */
export const featureName = (name: string) =>
  name.replace(/^x(\d+)$/, (_, k) => `x⁽${inDigits(SUPERSCRIPTS, k)}⁾`);

export const withMinus = (text: string | number) => String(text).replace(/^-(?=\d)/, "−");

export const powerOfTen = (power: number) =>
  Math.abs(power) <= 3
    ? String(Number(`1e${power}`))
    : `10${inDigits(SUPERSCRIPTS, power).replace("-", "⁻")}`;
