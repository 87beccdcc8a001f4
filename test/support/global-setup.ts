/** Gives the tests a PostgreSQL server to make their databases in. */
export default function setup(project) {
  project.provide('serverUrl', process.env.TEST_DATABASE_URL ?? null);
}
