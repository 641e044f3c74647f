// Records the planning calls of luxkun/ReGoap, for `goapscope watch`. MIT licence.
//
// Copy it into the game with GoapCapture.cs, which `goapscope watch --print csharp` prints. Then, in
// ReGoapPlannerManager.cs, replace the two lines that declare and make the planner:
//
//     static readonly GoapCapture capture = new GoapCapture("calls.jsonl");
//     private readonly IGoapPlanner<T, W> planner;
//     planner = new ReGoapCapture<T, W>(new ReGoapPlanner<T, W>(plannerSettings), capture);
//
// It stands between the planner and the agent, and writes a call for each goal that is tried. An
// action that has settings, or ever changes an answer during the search, is written as dynamic.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using ReGoap.Core;
using ReGoap.Planner;

public sealed class ReGoapCapture<T, W> : IGoapPlanner<T, W>
{
    // Shared, since any planner thread may take an agent's next call.
    static readonly ConditionalWeakTable<object, LastPlan> lastPlans = new ConditionalWeakTable<object, LastPlan>();

    readonly IGoapPlanner<T, W> planner;
    readonly GoapCapture capture;
    IReGoapAgent<T, W> agent;
    List<WatchedAction> actions;
    // The goal that is being tried, with what it wants and the world when the search began.
    WatchedGoal tried;
    Dictionary<T, W> wanted, world;
    bool hasFinished;

    public ReGoapCapture(IGoapPlanner<T, W> planner, GoapCapture capture)
    {
        this.planner = planner;
        this.capture = capture;
    }

    public IReGoapGoal<T, W> GetCurrentGoal() => (planner.GetCurrentGoal() as WatchedGoal)?.Real;
    public IReGoapAgent<T, W> GetCurrentAgent() => agent;
    public bool IsPlanning() => planner.IsPlanning();
    public ReGoapPlannerSettings GetSettings() => planner.GetSettings();

    public IReGoapGoal<T, W> Plan(
        IReGoapAgent<T, W> agent, IReGoapGoal<T, W> blacklistGoal = null,
        Queue<ReGoapActionState<T, W>> currentPlan = null, Action<IReGoapGoal<T, W>> callback = null)
    {
        this.agent = agent;
        var last = lastPlans.GetOrCreateValue(agent);
        // The agent takes a step from the queue as it starts it, and exits the step as it ends.
        hasFinished = last.Steps?.Count == 0 && !last.Final.IsActive();
        if (hasFinished) last.Steps = null;
        actions = agent.GetActionsSet().Select(it => new WatchedAction { Owner = this, Real = it }).ToList();
        var goals = agent.GetGoalsSet().Where(it => it != blacklistGoal).Select(it => new WatchedGoal { Owner = this, Real = it });
        var watched = new WatchedAgent
        {
            Real = agent, Actions = actions.ToList<IReGoapAction<T, W>>(), Goals = goals.ToList<IReGoapGoal<T, W>>(),
        };
        tried = null;
        planner.Plan(watched, null, currentPlan, chosen =>
        {
            if (chosen == null) Record(null);
            callback?.Invoke((chosen as WatchedGoal)?.Real);
        });
        return GetCurrentGoal();
    }

    void Try(WatchedGoal goal, ReGoapState<T, W> state)
    {
        Record(null);
        tried = goal;
        wanted = Copy(state);
        world = Copy(agent.GetMemory().GetWorldState());
        foreach (var action in actions) action.Forget();
    }

    void Record(Queue<ReGoapActionState<T, W>> plan)
    {
        if (tried == null) return;
        var steps = (plan ?? new Queue<ReGoapActionState<T, W>>()).ToLookup(it => it.Action, it => it.Settings);
        var variants = actions.SelectMany(it => it.Variants(steps[it])).ToList();
        var keys = new Keys(variants.Select(it => it.Then).Concat(new[] { world }), variants.Select(it => it.When).Concat(new[] { wanted }));
        var call = capture.CallOf(agent, agent.ToString()).Finished(hasFinished).MissingIsUnset();
        call.State(keys.State(world)).Goal(tried.GetName(), keys.Tests(wanted));
        foreach (var it in variants)
        {
            if (it.IsDynamic) call.DynamicAction(it.Name, it.Cost, keys.Tests(it.When), keys.Values(it.Then));
            else call.Action(it.Name, it.Cost, keys.Tests(it.When), keys.Values(it.Then));
        }
        call.Plan(plan?.Select(it => it.Action.GetName()));
        tried = null;
        hasFinished = false;
    }

    static Dictionary<T, W> Copy(ReGoapState<T, W> state) =>
        state == null ? new Dictionary<T, W>() : state.GetValues().ToArray().ToDictionary(it => it.Key, it => it.Value);

    static bool AreAlike(Dictionary<T, W> one, Dictionary<T, W> other) =>
        one.Count == other.Count && one.All(it => other.ContainsKey(it.Key) && Equals(it.Value, other[it.Key]));

    sealed class LastPlan
    {
        public Queue<ReGoapActionState<T, W>> Steps;
        public IReGoapAction<T, W> Final;
    }

    sealed class Variant
    {
        public string Name;
        public float Cost;
        public Dictionary<T, W> When = new Dictionary<T, W>(), Then = new Dictionary<T, W>();
        public ReGoapState<T, W> Settings;
        public bool IsDynamic;
    }

    // ReGoap compares by Equals, so 1 is not 1f. Unless a key keeps to one plain type, its values
    // are written as text, and each test as the list of those that ReGoap lets pass.
    sealed class Keys
    {
        readonly ILookup<T, object> held;
        readonly HashSet<T> all, plain;

        public Keys(IEnumerable<Dictionary<T, W>> values, IEnumerable<Dictionary<T, W>> tests)
        {
            held = values.SelectMany(it => it).ToLookup(it => it.Key, it => (object)it.Value);
            var asked = tests.SelectMany(it => it).ToLookup(it => it.Key, it => (object)it.Value);
            all = new HashSet<T>(held.Concat(asked).Select(it => it.Key));
            plain = new HashSet<T>(all.Where(key => IsPlain(held[key], asked[key])));
        }

        static bool IsPlain(IEnumerable<object> held, IEnumerable<object> asked)
        {
            var values = held.Concat(asked.Select(it => it is ReGoapCondition ? ((ReGoapCondition)it).Value : it)).ToList();
            if (values.Any(it => it == null || it.GetType() != values[0].GetType())) return false;
            if (values[0] is bool || values[0] is string) return !asked.Any(it => it is ReGoapCondition);
            return values.All(it => (it is int || it is float || it is double) && Math.Abs(Convert.ToDouble(it)) < 1e15);
        }

        // ReGoap reads a missing key as default(W), which for a value type is a value like any other.
        public Dictionary<T, object> State(Dictionary<T, W> world) =>
            Values(all.Where(key => world.ContainsKey(key) || default(W) != null)
                .ToDictionary(key => key, key => world.ContainsKey(key) ? world[key] : default(W)));

        public Dictionary<T, object> Values(Dictionary<T, W> pairs) =>
            pairs.ToDictionary(it => it.Key, it => plain.Contains(it.Key) ? it.Value : GoapCapture.AsText(it.Value));

        public Dictionary<T, object> Tests(Dictionary<T, W> pairs) => pairs.ToDictionary(it => it.Key, it => Test(it.Key, it.Value));

        object Test(T key, object wanted)
        {
            var condition = wanted as ReGoapCondition;
            if (!plain.Contains(key))
            {
                var possible = held[key].Concat(new object[] { default(W) }).Concat(condition == null ? new[] { wanted } : new object[0]);
                return GoapCapture.OneOf(possible.Distinct().Where(it => ReGoapCondition.IsMatch(wanted, it)).Select(GoapCapture.AsText));
            }
            if (condition == null) return wanted;
            switch (condition.Operator)
            {
                case ReGoapConditionOperator.NotEqual: return GoapCapture.Not(condition.Value);
                case ReGoapConditionOperator.GreaterOrEqual: return GoapCapture.AtLeast(condition.Value);
                case ReGoapConditionOperator.LessOrEqual: return GoapCapture.AtMost(condition.Value);
                default: return condition.Value;
            }
        }
    }

    sealed class WatchedAction : IReGoapAction<T, W>
    {
        public ReGoapCapture<T, W> Owner;
        public IReGoapAction<T, W> Real;
        // One for each node that the planner made with it.
        readonly List<Variant> priced = new List<Variant>();
        // Its latest answers.
        Dictionary<T, W> when, then;
        bool? isAllowed;
        bool isDynamic;

        public void Forget()
        {
            priced.Clear();
            when = then = null;
            isAllowed = null;
            isDynamic = false;
        }

        // Given the settings of its steps in the plan, which are those of their nodes.
        public IEnumerable<Variant> Variants(IEnumerable<ReGoapState<T, W>> steps)
        {
            if (!isDynamic && priced.Count == 0 && isAllowed != false) Ask();
            if (!isDynamic) return priced.Take(isAllowed == false && !steps.Any() ? 0 : 1);
            var used = priced.Where(it => steps.Contains(it.Settings)).DefaultIfEmpty(new Variant { Name = GetName() }).ToList();
            foreach (var variant in used) variant.IsDynamic = true;
            return used;
        }

        // The search never came to it, but a better one might have.
        void Ask()
        {
            var data = new GoapActionStackData<T, W>
            {
                currentState = Owner.agent.GetMemory().GetWorldState().Clone(), goalState = Owner.tried.Real.GetGoalState().Clone(),
            };
            try
            {
                Precalculations(data);
                data.settings = GetSettings(data).FirstOrDefault();
                if (isDynamic) return;
                GetPreconditions(data);
                GetEffects(data);
                if (CheckProceduralCondition(data)) GetCost(data);
            }
            // It was not written to be asked out of turn, which must not stop the game.
            catch (Exception) { isDynamic = true; }
            finally
            {
                data.currentState.Recycle();
                data.goalState.Recycle();
            }
        }

        GoapActionStackData<T, W> Unwrap(GoapActionStackData<T, W> data)
        {
            data.agent = Owner.agent;
            data.next = (data.next as WatchedAction)?.Real;
            return data;
        }

        ReGoapState<T, W> Note(ReGoapState<T, W> answer, ref Dictionary<T, W> latest)
        {
            var copy = Copy(answer);
            isDynamic |= latest != null && !AreAlike(latest, copy);
            latest = copy;
            return answer;
        }

        public List<ReGoapState<T, W>> GetSettings(GoapActionStackData<T, W> data)
        {
            var settings = Real.GetSettings(Unwrap(data));
            isDynamic |= settings.Count != 1 || settings[0]?.Count > 0;
            return settings;
        }

        public bool CheckProceduralCondition(GoapActionStackData<T, W> data)
        {
            var answer = Real.CheckProceduralCondition(Unwrap(data));
            isDynamic |= isAllowed == !answer;
            isAllowed = answer;
            return answer;
        }

        // A node asks for this last, after the preconditions and effects.
        public float GetCost(GoapActionStackData<T, W> data)
        {
            var cost = Real.GetCost(Unwrap(data));
            isDynamic |= priced.Count > 0 && priced[0].Cost != cost;
            priced.Add(new Variant { Name = GetName(), Cost = cost, When = when, Then = then, Settings = data.settings });
            return cost;
        }

        public ReGoapState<T, W> GetPreconditions(GoapActionStackData<T, W> data) => Note(Real.GetPreconditions(Unwrap(data)), ref when);
        public ReGoapState<T, W> GetEffects(GoapActionStackData<T, W> data) => Note(Real.GetEffects(Unwrap(data)), ref then);
        public void Precalculations(GoapActionStackData<T, W> data) => Real.Precalculations(Unwrap(data));
        public string ToString(GoapActionStackData<T, W> data) => Real.ToString(Unwrap(data));
        public string GetName() => Real.GetName();
        public bool IsActive() => Real.IsActive();
        public bool IsInterruptable() => Real.IsInterruptable();
        public void AskForInterruption() => Real.AskForInterruption();
        public void Exit(IReGoapAction<T, W> next) => Real.Exit(next);

        public void Run(
            IReGoapAction<T, W> previous, IReGoapAction<T, W> next, ReGoapState<T, W> settings, ReGoapState<T, W> goal,
            Action<IReGoapAction<T, W>> done, Action<IReGoapAction<T, W>> fail) => Real.Run(previous, next, settings, goal, done, fail);

        public void PlanEnter(IReGoapAction<T, W> previous, IReGoapAction<T, W> next, ReGoapState<T, W> settings, ReGoapState<T, W> goal) =>
            Real.PlanEnter(previous, next, settings, goal);

        public void PlanExit(IReGoapAction<T, W> previous, IReGoapAction<T, W> next, ReGoapState<T, W> settings, ReGoapState<T, W> goal) =>
            Real.PlanExit(previous, next, settings, goal);
    }

    sealed class WatchedGoal : IReGoapGoal<T, W>
    {
        public ReGoapCapture<T, W> Owner;
        public IReGoapGoal<T, W> Real;
        bool isTried;

        // The planner first asks for this as it turns to the goal.
        public ReGoapState<T, W> GetGoalState()
        {
            var state = Real.GetGoalState();
            if (!isTried) Owner.Try(this, state);
            isTried = true;
            return state;
        }

        public void SetPlan(Queue<ReGoapActionState<T, W>> plan)
        {
            Owner.Record(plan);
            var last = lastPlans.GetOrCreateValue(Owner.agent);
            foreach (var step in plan) last.Final = step.Action = ((WatchedAction)step.Action).Real;
            last.Steps = plan.Count > 0 ? plan : null;
            Real.SetPlan(plan);
        }

        public void Precalculations(IGoapPlanner<T, W> planner) => Real.Precalculations(Owner);
        public void Run(Action<IReGoapGoal<T, W>> callback) => Real.Run(callback);
        public Queue<ReGoapActionState<T, W>> GetPlan() => Real.GetPlan();
        public string GetName() => Real.GetName();
        public bool IsGoalPossible() => Real.IsGoalPossible();
        public float GetPriority() => Real.GetPriority();
        public float GetErrorDelay() => Real.GetErrorDelay();
        public override string ToString() => Real.ToString();
    }

    sealed class WatchedAgent : IReGoapAgent<T, W>
    {
        public IReGoapAgent<T, W> Real;
        public List<IReGoapAction<T, W>> Actions;
        public List<IReGoapGoal<T, W>> Goals;

        public List<IReGoapAction<T, W>> GetActionsSet() => Actions;
        public List<IReGoapGoal<T, W>> GetGoalsSet() => Goals;
        public IReGoapMemory<T, W> GetMemory() => Real.GetMemory();
        public IReGoapGoal<T, W> GetCurrentGoal() => Real.GetCurrentGoal();
        public void WarnPossibleGoal(IReGoapGoal<T, W> goal) => Real.WarnPossibleGoal(goal);
        public bool IsActive() => Real.IsActive();
        public List<ReGoapActionState<T, W>> GetStartingPlan() => Real.GetStartingPlan();
        public W GetPlanValue(T key) => Real.GetPlanValue(key);
        public void SetPlanValue(T key, W value) => Real.SetPlanValue(key, value);
        public bool HasPlanValue(T key) => Real.HasPlanValue(key);
        public ReGoapState<T, W> InstantiateNewState() => Real.InstantiateNewState();
        public override string ToString() => Real.ToString();
    }
}
