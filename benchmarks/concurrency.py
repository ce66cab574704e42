"""How near default settings come to a server's own limit, and that none of them times out."""

import argparse
import json

from measuring import OWN_SERVER, measure_pytest, scratch, serving

# The server's slots, the seconds of a reply, and further flags.
SCENARIOS = [
    (256, 1.0, []),
    (100, 0.5, []),
    (4, 0.25, ["--bfcl-sample=5", "--bfcl-timeout=2"]),
]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", default=OWN_SERVER, help="a command like benchmarks/server.py")
    server = parser.parse_args().server
    for slots, latency, flags in SCENARIOS:
        options = ["--name=m", f"--latency={latency}", f"--slots={slots}"]
        with serving(server, *options) as url, scratch() as folder:
            asking = ["--bfcl-model=m", f"--bfcl-base-url={url}", "--bfcl-category=ast,multi_turn"]
            cost = measure_pytest(folder, *asking, *flags, "--bfcl-out=run")
            summary = json.loads((folder / "run/summary.json").read_text())
        limit = summary["usage"]["requests"] * latency / slots
        print(
            f"{slots} slots, {latency} s a reply: {cost}, {cost.seconds / limit:.2f} times the "
            f"server's limit of {limit:.1f} s; {summary['counts']['error']} errors; latency "
            f"{summary['usage']['latency']}",
            flush=True,
        )


if __name__ == "__main__":
    main()
