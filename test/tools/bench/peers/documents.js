// Converts each PDF of a folder, with jspider's converter or with the library alone: node documents.js WHO FOLDER
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';

const CONVERTERS = {
  async jspider() {
    const { convertDocument } = await import('jspider');
    return async (body, url) => (await convertDocument({ body, url })).markdown;
  },
  async liteparse() {
    const { initSync, LiteParse } = await import('@llamaindex/liteparse-wasm');
    initSync({
      module: readFileSync(fileURLToPath(import.meta.resolve('@llamaindex/liteparse-wasm/liteparse_wasm_bg.wasm'))),
    });
    const parser = new LiteParse({ ocrEnabled: false, quiet: true, outputFormat: 'markdown' });
    return async (body) => (await parser.parse(body)).text;
  },
};

const [who, folder] = process.argv.slice(2);
const convert = await CONVERTERS[who]();
for (const name of readdirSync(folder).filter((each) => each.endsWith('.pdf'))) {
  const path = `${folder}/${name}`;
  if (!(await convert(readFileSync(path), pathToFileURL(path).href))) throw new Error(`${name} gave no Markdown`);
}
