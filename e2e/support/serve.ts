// Serves the build at the given address and nowhere else, as a plain static host would.
import { createServer } from 'node:http';
import sirv from 'sirv';

const { hostname, port, pathname } = new URL(process.argv[2]);
const files = sirv('dist/app', { dev: true });

createServer((request, response) => {
  if (!request.url?.startsWith(pathname)) return void response.writeHead(404).end();
  request.url = request.url.slice(pathname.length - 1);
  files(request, response);
}).listen(Number(port), hostname);
