"""The engine, as a user of unified-planning meets it. .ci/wheel runs this on the built wheel."""

import io
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from unified_planning.engines import LogLevel, PlanGenerationResult, ValidationResultStatus
from unified_planning.engines import PlanGenerationResultStatus as Status
from unified_planning.engines.plan_validator import (
    SequentialPlanValidator,
    TimeTriggeredPlanValidator,
)
from unified_planning.io import PDDLReader
from unified_planning.model import AbstractProblem, Fluent, InstantaneousAction, Problem
from unified_planning.plans import TimeTriggeredPlan
from unified_planning.shortcuts import IntType, OneshotPlanner, get_environment
from unified_planning.test.examples import get_example_problems

from goapscope.engine import GoapscopeEngine
from goapscope.program import find_program

get_environment().factory.add_engine("goapscope", "goapscope.engine", "GoapscopeEngine")

EXAMPLES = get_example_problems()
DECLARED = [name for name, case in EXAMPLES.items() if GoapscopeEngine.supports(case.problem.kind)]
UNDECLARED = "ignore:We cannot establish whether goapscope"


def solve(
    problem: AbstractProblem, timeout: float | None = None, **params: object
) -> PlanGenerationResult:
    with OneshotPlanner(name="goapscope", params=params) as planner:
        assert isinstance(planner, GoapscopeEngine)
        return planner.solve(problem, timeout=timeout)


def assert_valid(problem: AbstractProblem, result: PlanGenerationResult) -> None:
    assert result.plan is not None, result.log_messages
    timed = isinstance(result.plan, TimeTriggeredPlan)
    assert timed == problem.kind.has_continuous_time()
    validator = TimeTriggeredPlanValidator() if timed else SequentialPlanValidator()
    # It replays plans with undefined numbers, but does not declare them.
    validator.skip_checks = True
    assert validator.validate(problem, result.plan).status is ValidationResultStatus.VALID


def errors(result: PlanGenerationResult) -> str:
    return "\n".join(m.message for m in result.log_messages or [] if m.level is LogLevel.ERROR)


def read(domain: str, problem: str) -> Problem:
    return PDDLReader().parse_problem_string(
        f"(define (domain d) {domain})", f"(define (problem p) (:domain d) {problem})"
    )


def hanoi(discs: int) -> Problem:
    """Its shortest plan has 2^discs - 1 steps."""
    names = [f"d{size}" for size in range(discs)] + ["left", "middle", "right"]
    fits = " ".join(f"(fits {a} {b})" for i, a in enumerate(names[:discs]) for b in names[i + 1 :])
    tower = " ".join(f"(on d{size} d{size + 1})" for size in range(discs - 1))
    return read(
        """(:predicates (on ?a ?b) (clear ?a) (fits ?a ?b))
        (:action move :parameters (?disc ?from ?to)
          :precondition (and (on ?disc ?from) (clear ?disc) (clear ?to) (fits ?disc ?to))
          :effect (and (on ?disc ?to) (clear ?from) (not (on ?disc ?from)) (not (clear ?to))))""",
        f"""(:objects {" ".join(names)})
        (:init {fits} {tower} (on d{discs - 1} left) (clear d0) (clear middle) (clear right))
        (:goal (and {tower} (on d{discs - 1} right)))""",
    )


def bakery(goal: str, init: str = "(open)") -> Problem:
    return read(
        """(:requirements :durative-actions :timed-initial-literals :numeric-fluents)
        (:predicates (open) (mixed) (baked)) (:functions (flour))
        (:durative-action mix :parameters () :duration (= ?duration 2)
          :condition (at start (open)) :effect (at end (mixed)))
        (:durative-action bake :parameters () :duration (= ?duration 3)
          :condition (and (at start (mixed)) (at start (> (flour) 0))) :effect (at end (baked)))""",
        f"(:init (= (flour) 1) {init}) (:goal {goal}) (:metric minimize (total-time))",
    )


def test_the_number_of_declared_examples() -> None:
    assert (len(DECLARED), len(EXAMPLES)) == (40, 66)


@pytest.mark.parametrize("name", DECLARED)
def test_a_declared_example_gets_a_valid_plan(name: str) -> None:
    case = EXAMPLES[name]
    result = solve(case.problem)
    assert_valid(case.problem, result)
    if not case.problem.quality_metrics:
        assert result.status is Status.SOLVED_SATISFICING
    if case.optimum is not None:
        assert result.status is Status.SOLVED_OPTIMALLY
        assert Fraction((result.metrics or {})["metric"]) == case.optimum


@pytest.mark.filterwarnings(UNDECLARED)
@pytest.mark.parametrize("name", [name for name in EXAMPLES if name not in DECLARED])
def test_any_other_example_is_refused_with_a_reason(name: str) -> None:
    result = solve(EXAMPLES[name].problem)
    assert (result.status, result.plan) == (Status.UNSUPPORTED_PROBLEM, None)
    assert "support" in errors(result)


@pytest.mark.parametrize(
    ("most", "status"), [(4, Status.SOLVED_SATISFICING), (3, Status.UNSOLVABLE_PROVEN)]
)
def test_a_number_keeps_its_bounds(most: int, status: Status) -> None:
    level = Fluent("level", IntType(0, most))
    fill = InstantaneousAction("fill")
    fill.add_increase_effect(level, 2)
    problem = Problem("tank")
    problem.add_fluent(level, default_initial_value=0)
    problem.add_action(fill)
    problem.add_goal(level() >= 3)
    assert solve(problem).status is status


@pytest.mark.parametrize(
    ("timeout", "arguments", "status"),
    [
        (0.3, [], Status.TIMEOUT),
        (None, ["--memory-limit", "1", "-H", "blind"], Status.MEMOUT),
        (None, ["--depth", "2"], Status.UNSOLVABLE_INCOMPLETELY),
    ],
)
def test_a_limit_is_named(timeout: float | None, arguments: list[str], status: Status) -> None:
    result = solve(hanoi(24), timeout, arguments=arguments)
    assert (result.status, result.plan) == (status, None)


def test_a_plan_at_the_time_limit_is_kept_but_not_optimal() -> None:
    problem = read(
        """(:requirements :numeric-fluents) (:functions (skill) (money))
        (:action work :parameters () :precondition (< (money) (* (skill) (skill)))
          :effect (increase (money) 1))
        (:action train :parameters () :effect (increase (skill) 1))""",
        "(:init (= (skill) 0) (= (money) 0)) (:goal (> (money) 0)) (:metric maximize (money))",
    )
    result = solve(problem, 0.3)
    assert result.status is Status.SOLVED_SATISFICING
    assert result.plan is not None


@pytest.mark.parametrize(
    ("goal", "status"),
    [
        ("(open)", Status.SOLVED_OPTIMALLY),
        ("(mixed)", Status.SOLVED_OPTIMALLY),
        ("(baked)", Status.SOLVED_SATISFICING),
    ],
)
def test_a_makespan_is_optimal_only_without_gaps(goal: str, status: Status) -> None:
    problem = bakery(goal)
    result = solve(problem)
    assert_valid(problem, result)
    assert result.status is status


def test_a_plan_that_breaks_epsilon_is_withheld() -> None:
    problem = bakery("(baked)")
    problem.epsilon = Fraction(1, 2)
    result = solve(problem)
    assert (result.status, result.plan) == (Status.UNSOLVABLE_INCOMPLETELY, None)


@pytest.mark.filterwarnings(UNDECLARED)
def test_timed_literals_work_beside_numbers() -> None:
    problem = bakery("(baked)", init="(at 9 (open))")
    assert_valid(problem, solve(problem))


def test_a_wrong_flag_is_not_blamed_on_the_problem() -> None:
    result = solve(hanoi(2), arguments=["--hurry"])
    assert result.status is Status.INTERNAL_ERROR
    assert "--hurry" in errors(result)


def test_a_program_that_gives_no_report() -> None:
    result = solve(hanoi(2), executable=sys.executable)
    assert result.status is Status.INTERNAL_ERROR
    assert "no report" in errors(result)


def test_the_program_is_found_off_the_path(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("PATH", "")
    assert find_program().parent == Path(sys.executable).parent.resolve()


def test_the_report_reaches_the_output_stream() -> None:
    stream = io.StringIO()
    GoapscopeEngine().solve(hanoi(2), output_stream=stream)
    assert '"solved"' in stream.getvalue()
