/** "1 guest", or "1,200 guests". */
export const counted = (count: number, one: string, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${Math.abs(count) === 1 ? one : many}`;

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** "Ann, Bo and Cy". */
export const listed = (items: string[]) => new Intl.ListFormat("en-GB").format(items);
