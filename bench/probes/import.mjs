// Times one way of reading a file: Podfit's import, or a parser alone on the whole text.
import { createReadStream, readFileSync, statSync } from 'node:fs';
import { Readable } from 'node:stream';
import { load } from 'js-yaml';
import { importFiles } from 'podfit';

const [reader, name] = process.argv.slice(2);
const READERS = {
  json: () => JSON.parse(readFileSync(name, 'utf8')).items,
  yaml: () => load(readFileSync(name, 'utf8')).items,
  async podfit() {
    const stream = () => Readable.toWeb(createReadStream(name));
    return (await importFiles([{ name, size: statSync(name).size, stream }])).scenario.objects;
  },
};

const start = performance.now();
const objects = (await READERS[reader]()).length;
const seconds = (performance.now() - start) / 1000;
console.log(JSON.stringify({ seconds, objects, peakMiB: process.resourceUsage().maxRSS / 1024 }));
