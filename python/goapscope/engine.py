"""goapscope as a one-shot planner of unified-planning.

get_environment().factory.add_engine("goapscope", "goapscope.engine", "GoapscopeEngine")
"""

import json
import math
import os
import subprocess
import tempfile
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO, TypedDict

from unified_planning.engines import (
    CompilationKind,
    Engine,
    LogLevel,
    LogMessage,
    OptimalityGuarantee,
    PlanGenerationResult,
)
from unified_planning.engines import PlanGenerationResultStatus as Status
from unified_planning.engines.compilers import BoundedTypesRemover
from unified_planning.engines.mixins import OneshotPlannerMixin
from unified_planning.exceptions import UPException
from unified_planning.io import PDDLReader, PDDLWriter
from unified_planning.model import AbstractProblem, Problem, ProblemKind, State
from unified_planning.plans import Plan, TimeTriggeredPlan

from goapscope.program import NAME, find_program

_FEATURES = (
    "ACTION_BASED",
    "FLAT_TYPING",
    "HIERARCHICAL_TYPING",
    # Conditions
    "NEGATIVE_CONDITIONS",
    "DISJUNCTIVE_CONDITIONS",
    "EQUALITIES",
    "EXISTENTIAL_CONDITIONS",
    "UNIVERSAL_CONDITIONS",
    # Effects
    "CONDITIONAL_EFFECTS",
    "FORALL_EFFECTS",
    "STATIC_FLUENTS_IN_BOOLEAN_ASSIGNMENTS",
    "FLUENTS_IN_BOOLEAN_ASSIGNMENTS",
    # Numbers
    "SIMPLE_NUMERIC_PLANNING",
    "GENERAL_NUMERIC_PLANNING",
    "INT_FLUENTS",
    "REAL_FLUENTS",
    "BOUNDED_TYPES",
    "INCREASE_EFFECTS",
    "DECREASE_EFFECTS",
    "STATIC_FLUENTS_IN_NUMERIC_ASSIGNMENTS",
    "FLUENTS_IN_NUMERIC_ASSIGNMENTS",
    "UNDEFINED_INITIAL_NUMERIC",
    # Time
    "CONTINUOUS_TIME",
    "DURATION_INEQUALITIES",
    "STATIC_FLUENTS_IN_DURATIONS",
    "FLUENTS_IN_DURATIONS",
    "INT_TYPE_DURATIONS",
    "REAL_TYPE_DURATIONS",
    # Metrics
    "PLAN_LENGTH",
    "MAKESPAN",
    "FINAL_VALUE",
    "ACTIONS_COST",
    "STATIC_FLUENTS_IN_ACTIONS_COST",
    "FLUENTS_IN_ACTIONS_COST",
    "INT_NUMBERS_IN_ACTIONS_COST",
    "REAL_NUMBERS_IN_ACTIONS_COST",
)
# The kind does not tell a timed literal, which is supported, from a timed change to a number.
_FEATURES_TRIED = frozenset({*_FEATURES, "TIMED_EFFECTS"})
# A report names its limit only in the words of `reason`.
_LIMITS = {
    "stopped at the time limit": Status.TIMEOUT,
    "stopped at the memory limit": Status.MEMOUT,
    "stopped because the system has no more memory": Status.MEMOUT,
}
_FIGURES = ("cost", "lower_bound", "metric", "makespan", "expanded", "generated")


class _Diagnostic(TypedDict):
    severity: str
    file: str | None
    message: str
    help: str | None


class _Report(TypedDict, total=False):
    """The fields of `solve --json` that decide the result."""

    status: str
    diagnostics: list[_Diagnostic]
    optimal: bool
    cost: float
    makespan: float | None
    plan: list[str]
    schedule: list[str] | None
    reason: str
    total_seconds: float


class GoapscopeEngine(Engine, OneshotPlannerMixin):
    """Runs `goapscope solve` on the problem, written as PDDL.

    `executable` replaces the wheel's program. `arguments` are more flags, such as `["--quick"]`.
    """

    def __init__(
        self, executable: str | os.PathLike[str] | None = None, arguments: Sequence[str] = ()
    ) -> None:
        Engine.__init__(self)
        OneshotPlannerMixin.__init__(self)
        if isinstance(arguments, str):
            raise TypeError('`arguments` is a list, such as ["-H", "lmcut"]')
        self._command = [os.fspath(executable or find_program()), "solve", "--json", *arguments]

    @property
    def name(self) -> str:
        return NAME

    @staticmethod
    def supported_kind() -> ProblemKind:
        return ProblemKind(_FEATURES, version=3)

    @staticmethod
    def supports(problem_kind: ProblemKind) -> bool:
        has_numbers = problem_kind.has_int_fluents() or problem_kind.has_real_fluents()
        features = _FEATURES if has_numbers else _FEATURES_TRIED
        return bool(problem_kind <= ProblemKind(features, version=3))

    @staticmethod
    def satisfies(optimality_guarantee: OptimalityGuarantee) -> bool:
        # A long search settles for its best plan, so optimality is reported but never promised.
        return optimality_guarantee is OptimalityGuarantee.SATISFICING

    def _solve(
        self,
        problem: AbstractProblem,
        heuristic: Callable[[State], float | None] | None = None,
        timeout: float | None = None,
        output_stream: IO[str] | None = None,
    ) -> PlanGenerationResult:
        if heuristic is not None:
            warnings.warn("goapscope ignores `heuristic`: give -H in `arguments`", stacklevel=3)
        # An engine that is chosen by name gets the problem anyway, after a mere warning.
        unsupported = ", ".join(sorted(problem.kind.features - _FEATURES_TRIED))
        if not isinstance(problem, Problem) or (unsupported and not self.skip_checks):
            return _failure(Status.UNSUPPORTED_PROBLEM, f"goapscope does not support {unsupported}")
        if not problem.kind.has_bounded_types():
            return self._solve_as_pddl(problem, timeout, output_stream)

        # PDDL's numbers have no bounds, so they must become conditions.
        remover = BoundedTypesRemover()
        remover.skip_checks = True
        compiled = remover.compile(problem, CompilationKind.BOUNDED_TYPES_REMOVING)
        assert isinstance(compiled.problem, Problem)
        assert compiled.map_back_action_instance is not None
        compiled.problem.epsilon = problem.epsilon
        result = self._solve_as_pddl(compiled.problem, timeout, output_stream)
        if result.plan is not None:
            result.plan = result.plan.replace_action_instances(compiled.map_back_action_instance)
        return result

    def _solve_as_pddl(
        self, problem: Problem, timeout: float | None, output_stream: IO[str] | None
    ) -> PlanGenerationResult:
        writer = PDDLWriter(problem, rewrite_bool_assignments=True)
        try:
            texts = {"domain.pddl": writer.get_domain(), "problem.pddl": writer.get_problem()}
        except UPException as error:
            return _failure(Status.UNSUPPORTED_PROBLEM, str(error))

        run = self._run(texts, timeout)
        if output_stream is not None:
            output_stream.write(run.stderr + run.stdout)
        try:
            report: _Report = json.loads(run.stdout)
        except json.JSONDecodeError:
            message = f"goapscope gave no report, and exit code {run.returncode}\n{run.stderr}"
            return _failure(Status.INTERNAL_ERROR, message.strip())
        return _result(report, problem, writer)

    def _run(
        self, texts: dict[str, str], timeout: float | None
    ) -> subprocess.CompletedProcess[str]:
        command = list(self._command)
        if timeout is not None and timeout != math.inf:
            command.append(f"--time-limit={max(timeout, 0)}")
        with tempfile.TemporaryDirectory() as folder:
            for name, text in texts.items():
                path = Path(folder, name)
                path.write_text(text, encoding="utf-8")
                command.append(str(path))
            return subprocess.run(
                command,
                check=False,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
            )


def _failure(status: Status, message: str) -> PlanGenerationResult:
    return PlanGenerationResult(status, None, NAME, {}, [LogMessage(LogLevel.ERROR, message)])


def _result(report: _Report, problem: Problem, writer: PDDLWriter) -> PlanGenerationResult:
    status = _status(report, problem)
    plan = _plan(report, problem, writer) if report["status"] == "solved" else None
    if isinstance(plan, TimeTriggeredPlan) and problem.epsilon is not None:
        gap = plan.extract_epsilon(problem)
        if gap is not None and gap < problem.epsilon:
            message = f"the plan has instants {gap} apart, but epsilon is {problem.epsilon}"
            return _failure(Status.UNSOLVABLE_INCOMPLETELY, message)

    logs = [_log(diagnostic) for diagnostic in report["diagnostics"]]
    if reason := report.get("reason"):
        logs.append(LogMessage(LogLevel.INFO, reason))
    metrics = {key: str(report.get(key)) for key in _FIGURES if report.get(key) is not None}
    if "total_seconds" in report:
        metrics["engine_internal_time"] = str(report["total_seconds"])
    return PlanGenerationResult(status, plan, NAME, metrics, logs)


def _status(report: _Report, problem: Problem) -> Status:
    match report["status"]:
        case "solved":
            proved = _is_optimal(report, problem)
            return Status.SOLVED_OPTIMALLY if proved else Status.SOLVED_SATISFICING
        case "unsolvable":
            return Status.UNSOLVABLE_PROVEN
        case "limit":
            limits = (s for words, s in _LIMITS.items() if words in report["reason"])
            return next(limits, Status.UNSOLVABLE_INCOMPLETELY)
        # An error with no file is about the flags.
        case "error" if any(d["file"] and d["severity"] == "error" for d in report["diagnostics"]):
            return Status.UNSUPPORTED_PROBLEM
        case _:
            return Status.INTERNAL_ERROR


def _is_optimal(report: _Report, problem: Problem) -> bool:
    if not (report["optimal"] and problem.quality_metrics):
        return False
    # The proof ignores the gaps between instants, and narrower gaps would end sooner.
    makespan = report.get("makespan")
    if makespan is not None and problem.quality_metrics[0].is_minimize_makespan():
        return math.isclose(makespan, report["cost"], rel_tol=0, abs_tol=1e-7)
    return True


def _plan(report: _Report, problem: Problem, writer: PDDLWriter) -> Plan:
    lines = report.get("schedule") or report["plan"]
    if not lines and problem.kind.has_continuous_time():
        return TimeTriggeredPlan([], problem.environment)
    reader = PDDLReader(problem.environment)
    return reader.parse_plan_string(problem, "\n".join(lines), writer.get_item_named)


def _log(diagnostic: _Diagnostic) -> LogMessage:
    level = LogLevel.ERROR if diagnostic["severity"] == "error" else LogLevel.WARNING
    return LogMessage(level, "; ".join(filter(None, [diagnostic["message"], diagnostic["help"]])))
