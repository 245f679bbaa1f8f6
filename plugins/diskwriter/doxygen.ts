// Doxygen's search and its tree put their files' names together at run time, from tables in these scripts.

const TABLE_ROW = /(\d+): "([^"]*)"/g;
/** A branch of the tree, whose last value names the script with its children. */
const BRANCH = /^\s*\[ ".*", "([\w./-]+)" \],?$/gm;
const TREE_INDEX = /^var NAVTREEINDEX =\s*\[([^\]]*)/m;

function tableIn(code: string, name: string): Map<string, string> {
  const start = code.indexOf(`var ${name} =`);
  const rows = start < 0 ? [] : code.slice(start, code.indexOf('};', start)).matchAll(TABLE_ROW);
  return new Map(Array.from(rows, ([, section, value]) => [section, value]));
}

/** There is a script for each section and first letter. Up to Doxygen 1.9.4, a page shows its results. */
function searchFiles(code: string): string[] {
  const names = tableIn(code, 'indexSectionNames');
  const parts = [...tableIn(code, 'indexSectionsWithContent')].flatMap(([section, letters]) =>
    Array.from(letters, (_, index) => `${names.get(section)}_${index.toString(16)}`),
  );
  return ['nomatches.html', ...parts.flatMap((part) => [`${part}.js`, `${part}.html`])];
}

function treeFiles(code: string): string[] {
  const indexes = TREE_INDEX.exec(code)?.[1].split(',') ?? [];
  const branches = Array.from(code.matchAll(BRANCH), (branch) => `${branch[1]}.js`);
  return [...indexes.map((_, index) => `navtreeindex${index}.js`), ...branches];
}

/** Relative to the script at `url`. Empty unless Doxygen wrote it. */
export function doxygenFiles(url: string, code: string): string[] {
  if (code.startsWith('var indexSectionsWithContent')) return searchFiles(code);
  const isBranch = /^var \w+ =\s*\[\s*\[ "/.test(code);
  return isBranch || url.endsWith('/navtreedata.js') ? treeFiles(code) : [];
}
