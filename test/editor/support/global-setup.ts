import { startServer } from "./server";

/** The workbench is slow to start, so all test files share one server. Each opens a folder of its own. */
export default async function setup(project) {
  const { stop, ...server } = await startServer();
  project.provide("server", server);
  return stop;
}
