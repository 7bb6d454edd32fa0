/** Serves the built site for the browser tests, with the server that users get. */
import { serveSite } from '../../src/support/node/static-server.ts';

await serveSite({ folder: process.env.UNBRAID_SITE ?? 'dist/site', port: Number(process.argv[2]) });
