import { randomUUID } from "node:crypto";
import pg from "pg";
import { afterAll } from "vitest";

export async function sql(url, text, values = undefined) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

const made = [];
afterAll(async () => {
  for (const name of made) await sql(process.env.TEST_DATABASE_URL, `DROP DATABASE ${name} WITH (FORCE)`);
});

/** The address of an empty database, which is dropped after the test file. */
export async function freshDatabase() {
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await sql(process.env.TEST_DATABASE_URL, `CREATE DATABASE ${name}`);
  made.push(name);
  return Object.assign(new URL(process.env.TEST_DATABASE_URL), { pathname: name }).href;
}
