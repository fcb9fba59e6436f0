"""One run of gpt-researcher: peer-driver.py GOAL REPORT_TYPE TABLES RESULT_FILE"""

import asyncio
import json
import logging
import sys
from pathlib import Path

goal, report_type, tables, result_file = sys.argv[1:]
problems = []


def keep_to_loopback(event, args):
    """It fetches any result that comes without its text, and it swallows errors, so a refusal is noted too."""
    if event == "socket.connect":
        host = args[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = args[0]
    else:
        return
    if host not in ("127.0.0.1", b"127.0.0.1"):
        problems.append(f"It tried to reach {host}.")
        raise PermissionError(problems[-1])


class NoteWarnings(logging.Handler):
    """Each of its retries and fallbacks logs a warning."""

    def emit(self, record):
        # Its MCP retriever is optional, and says on import that it is absent.
        if record.name != "gpt_researcher.retrievers.mcp":
            problems.append(record.getMessage())


async def research():
    import tiktoken.load

    # tiktoken still checks each table against its own hash.
    tiktoken.load.read_file = lambda url: Path(tables, url.rpartition("/")[2]).read_bytes()

    from gpt_researcher import GPTResearcher

    researcher = GPTResearcher(query=goal, report_type=report_type)
    await researcher.conduct_research()
    return await researcher.write_report()


sys.addaudithook(keep_to_loopback)
logging.getLogger().addHandler(NoteWarnings(logging.WARNING))
report = asyncio.run(research())
Path(result_file).write_text(json.dumps({"report": report, "problems": problems}))
