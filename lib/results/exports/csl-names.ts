const GIVEN_FIRST = /^((?:\p{Lu}[\p{L}'’.-]* ){1,3}?)((?:\p{Ll}+ )*\p{Lu}[\p{L}'’-]+)$/u;
const FAMILY_FIRST = /^((?:\p{Ll}+ )*\p{Lu}[\p{L}'’-]+), ((?:\p{Lu}[\p{L}'’.-]* ?){1,3})$/u;
const BODY =
  /^The |\b(?:Group|Consortium|Collaborat\w+|Committee|Team|Network|Investigators|Institute|Office|Agency|University|Organi[sz]ation|Association|Society|Council|Department|Ministry|Inc|Ltd)\b/;

/** A paper's author is split into family and given names, which citation styles need. Any other name stays whole. */
export function cslName(name: string, isOfPaper: boolean): { family: string; given: string } | { literal: string } {
  if (!isOfPaper || BODY.test(name)) return { literal: name };
  const [inverted, direct] = [name.match(FAMILY_FIRST), name.match(GIVEN_FIRST)];
  const [family, given] = inverted ? [inverted[1], inverted[2]] : [direct?.[2], direct?.[1]];
  return family && given ? { family, given: given.trim() } : { literal: name };
}
