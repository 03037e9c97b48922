"""Puts a bot through its protocol's awkward cases, each with a launch and a host of its own."""

import asyncio
from collections.abc import AsyncIterator

from arena.lab.check.trial_run import Finding, Subject, TrialRun, trial_run
from arena.lab.check.trials import LATER_TRIALS, Trial, answers


async def check(subject: Subject) -> AsyncIterator[tuple[str, list[Finding]]]:
    """Each trial's title and findings. A bot that cannot play at all gets no further than the first."""
    async with trial_run(subject, steady=True) as first:
        await answers(first)
    yield "Joins, and answers in lockstep", first.findings
    if first.is_hopeless:
        return
    turns = asyncio.Semaphore(len(LATER_TRIALS) if subject.folder.shares_machine else 1)

    async def attempt(trial: Trial) -> TrialRun:
        async with turns, trial_run(subject, steady=first.steady) as later:
            later.cure = trial.cure
            await trial.run(later)
        return later

    trials = [trial for trial in LATER_TRIALS if trial.suits(first)]
    told = {finding.text for finding in first.findings}
    for trial, task in [(trial, asyncio.create_task(attempt(trial))) for trial in trials]:
        later = await task
        # What plain play showed is no fault of this trial's.
        findings = [finding for finding in later.findings if finding.text not in told]
        if findings and later.cure:
            findings.append(Finding(later.cure, is_fault=False))
        yield trial.title, findings
