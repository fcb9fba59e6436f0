/**
 * The page may be sent alone, so a link stays only if it leads to the web or within the page. A stored copy keeps
 * its path, for a viewer that has the folder.
 */
export function dropDeadLinks(page: string): string {
  const anchors = new Set(Array.from(page.matchAll(/<[a-z][^<>]* id="([^"]+)"/g), ([, id]) => `#${id}`));
  return page.replace(/<a href="([^"]*)"/g, (link, href: string) => {
    if (/^https?:\/\//i.test(href) || anchors.has(href)) return link;
    return /^sources\/\w+\.txt$/.test(href) ? `<a data-copy="${href}"` : "<a";
  });
}
