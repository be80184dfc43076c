"""Prints each measure beside its target. Exits 1 if one is missed."""

import argparse
import sys
from pathlib import Path
from statistics import median

import numpy as np
import trio

from scripts.bench import live, simulated
from scripts.bench.chart import chart
from tests.needs import ROOT


def report(name, value, limit, detail):
    verdict = "met" if value <= limit else "MISSED"
    print(f"{name}: {value:.3g} (at most {limit:g}, {verdict}). {detail}", flush=True)
    return value <= limit


def spread(seconds):
    middle, high = np.percentile(seconds, [50, 95]) * 1000
    return f"median {middle:.0f} ms, p95 {high:.0f} ms, n={len(seconds)}"


def beside_pipecat(options):
    peer = live.measure(live.pipecat(live.peer_python(options.peer)), options.turns, options.cuts)
    ours = live.measure(live.pet, options.turns, options.cuts)
    ours["echo"] = live.measure(live.pet, 0, options.cuts, echo=True)["interruptions"]
    ours["skills"], peer["skills"] = live.skills(options.turns), peer["answers"]
    peer["echo"] = peer["interruptions"]
    alone = {name: round(s * 1000) for name, s in trio.run(live.stages_alone).items()}
    for name, key, limit in (
        ("Last word to first sound", "answers", 0.5),
        ("A built-in skill's answer, over pipecat's reply", "skills", 0.35),
        ("Interruption to silence", "interruptions", 0.45),
        ("The same with echo, over pipecat's without", "echo", 1.0),
    ):
        detail = f"Pet: {spread(ours[key])}. pipecat: {spread(peer[key])}."
        yield report(name, median(ours[key]) / median(peer[key]), limit, detail)
    delay = median(ours["answers"]) * 1000
    yield report("Delay less the stages, ms", delay - sum(alone.values()), 100, f"Alone: {alone}")
    for name, key in ("CPU in standby", "cpu"), ("The same just after a reply", "cpu_after"):
        detail = f"Pet: {ours[key]:.1%} of a core. pipecat: {peer[key]:.1%}."
        yield report(name, ours[key] / peer[key], 0.15, detail)
    stages = {name: median(turn[name] for turn in ours["stages"]) for name in ours["stages"][0]}
    stages["devices"] = round(delay - sum(stages.values()))
    print(f"Stages, ms: {stages}")
    options.chart.parent.mkdir(exist_ok=True)
    options.chart.write_text(chart(stages, median(peer["answers"]) * 1000))


def in_simulation(options):
    def run(job):
        return simulated.simulate(job, simulated.Material(options.seed))

    counts = run(simulated.self_interruptions)
    yield report("Self-interruptions", counts["self_interruptions"], 0, counts)
    counts = run(simulated.long_session)
    yield report("The same in one long session", counts["self_interruptions"], 0, counts)
    print(f"After a slip in the echo's delay: {run(simulated.slips)}")
    counts = run(simulated.talk_over)
    yield report(
        "Speech over a reply, missed", 1 - counts["paused"] / counts["clips"], 0.05, counts
    )
    print(f"Stopping an alarm by voice: {run(simulated.stop_a_ring)}")
    counts = run(simulated.noise)
    yield report("Replies lost to noise", counts["lost"], 0, counts)
    yield report("Replies paused by noise", counts["paused"] / counts["replies"], 0.05, "")
    print(f"With a noise just after the question: {run(simulated.noise_after_questions)}")
    counts = run(simulated.end_of_turn)
    begun = counts["cut_short"] / counts["clips"]
    yield report("Replies begun over a user who had only paused", begun, 0.02, counts)
    counts = run(simulated.paused_questions)
    split = 1 - counts["whole"] / counts["clips"]
    yield report("Questions split or cut by a pause", split, 0.01, counts)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["live", "simulated"])
    parser.add_argument("--turns", type=int, default=20)
    parser.add_argument("--cuts", type=int, default=20, help="interruptions in each condition")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--peer", type=Path, default=ROOT / "build/pipecat", help="its venv")
    parser.add_argument("--chart", type=Path, default=ROOT / "build/delay.svg")
    options = parser.parse_args()
    met = [*beside_pipecat(options)] if options.only != "simulated" else []
    met += in_simulation(options) if options.only != "live" else []
    return all(met)


sys.exit(not main())
