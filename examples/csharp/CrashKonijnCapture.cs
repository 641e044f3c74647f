// Records the planning calls of crashkonijn/GOAP 3.1, for `goapscope watch`. MIT licence.
//
// Copy it into the game with GoapCapture.cs, which `goapscope watch --print csharp` prints. Then,
// beside the GoapBehaviour:
//
//     void Start() => CrashKonijnCapture.Attach(GetComponent<GoapBehaviour>(), new GoapCapture("calls.jsonl"));
//
// It stands in for each agent type's resolver, and writes what that is given and what it answers.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using CrashKonijn.Goap.Core;
using CrashKonijn.Goap.Resolver;
using CrashKonijn.Goap.Runtime;
using Unity.Mathematics;
using Pairs = System.Collections.Generic.Dictionary<string, object>;

public sealed class CrashKonijnCapture : IGraphResolver
{
    readonly IGraphResolver resolver;
    readonly Func<GoapCapture.PlanningCall> begin;
    readonly Func<IWorldData> world;
    readonly INode[] nodes;
    // In the order of RunData.ConditionsMet.
    readonly List<INodeCondition> conditions;
    readonly Dictionary<ICondition, int> indexes = new Dictionary<ICondition, int>();
    readonly Pairs[] when, then;
    readonly bool hasKeys;

    /// <summary>Records every agent type, also those that are registered later. Call it once.</summary>
    public static void Attach(IGoap goap, GoapCapture capture)
    {
        var agents = new ConditionalWeakTable<IWorldData, Agent>();
        // The library plans again after each action, so one that completes ends its plan.
        goap.Events.OnActionComplete += (provider, _) => agents.GetOrCreateValue(provider.WorldData).HasFinished = true;
        goap.Events.OnGoalCompleted += (provider, _) => agents.GetOrCreateValue(provider.WorldData).HasFinished = true;
        goap.Events.OnAgentTypeRegistered += type => Attach(goap, type, capture, agents);
        foreach (var type in goap.AgentTypes) Attach(goap, type, capture, agents);
    }

    static void Attach(IGoap goap, IAgentType type, GoapCapture capture, ConditionalWeakTable<IWorldData, Agent> agents)
    {
        var config = (GoapConfig)type.GoapConfig;
        var observer = config.ConditionObserver as Observer ?? new Observer { Real = config.ConditionObserver };
        config.ConditionObserver = observer;
        Func<GoapCapture.PlanningCall> begin = () =>
        {
            var agent = agents.GetOrCreateValue(observer.World);
            agent.Name = agent.Name ?? type.Agents.All().FirstOrDefault(it => it.WorldData == observer.World)?.name ?? type.Id;
            var call = capture.CallOf(agent, agent.Name).Finished(agent.HasFinished);
            agent.HasFinished = false;
            return call;
        };
        var isStandard = observer.Real.GetType() == typeof(ConditionObserver) && config.KeyResolver.GetType() == typeof(KeyResolver);
        var resolver = new GraphResolver(type.GetAllNodes().ToArray(), config.KeyResolver);
        goap.AgentTypeRunners[type].Dispose();
        goap.AgentTypeRunners[type] = new AgentTypeJobRunner(
            type, new CrashKonijnCapture(resolver, begin, isStandard ? () => observer.World : (Func<IWorldData>)null));
    }

    /// <summary>Without a world, each condition is written as a key of its own: 1 if it is met, else 0.</summary>
    public CrashKonijnCapture(IGraphResolver resolver, Func<GoapCapture.PlanningCall> begin, Func<IWorldData> world = null)
    {
        this.resolver = resolver;
        this.begin = begin;
        this.world = world;
        nodes = resolver.GetGraph().AllNodes;
        conditions = nodes.SelectMany(it => it.Conditions).ToList();
        for (var i = conditions.Count - 1; i >= 0; i--) indexes[conditions[i].Condition] = i;
        when = nodes.Select(_ => new Pairs()).ToArray();
        then = nodes.Select(_ => new Pairs()).ToArray();
        // The library connects keys by their names, but looks their values up by their types.
        hasKeys = world != null && indexes.Count == conditions.Count && nodes.All(IsPlain)
            && Keys().GroupBy(it => it.Name).All(it => it.Select(key => key.GetType()).Distinct().Count() == 1);
        for (var i = 0; i < nodes.Length; i++)
        {
            if (hasKeys) DescribeByKeys(i);
            else DescribeByConnections(i);
        }
    }

    // A capture gives a key at most one test of each kind, and one direction.
    static bool IsPlain(INode node) =>
        node.Conditions.All(it => it.Condition is IValueCondition || it.Condition is IReferenceCondition)
        && node.Conditions.GroupBy(it => it.Condition.WorldKey.Name + " " + it.Condition.Comparison).All(it => it.Count() == 1)
        && node.Effects.GroupBy(it => it.Effect.WorldKey.Name).All(it => it.Count() == 1);

    void DescribeByKeys(int node)
    {
        foreach (var tests in nodes[node].Conditions.Select(it => it.Condition).GroupBy(it => it.WorldKey.Name))
            when[node][tests.Key] = tests.Select(Test).Aggregate((all, next) => all.And(next));
        foreach (var effect in nodes[node].Effects.Select(it => it.Effect))
            then[node][effect.WorldKey.Name] = effect.Increase ? GoapCapture.Increase() : GoapCapture.Decrease();
    }

    void DescribeByConnections(int node)
    {
        foreach (var index in nodes[node].Conditions.Select(it => indexes[it.Condition]))
        {
            when[node][Label(index)] = GoapCapture.AtLeast(1);
            foreach (var helper in conditions[index].Connections)
                then[resolver.GetIndex(helper.Action)][Label(index)] = GoapCapture.Increase();
        }
    }

    string Label(int index) => "condition " + (index + 1) + (" " + conditions[index].Condition.WorldKey?.Name).TrimEnd();

    static GoapCapture.Operator Test(ICondition condition)
    {
        var operand = condition is IValueCondition
            ? (object)((IValueCondition)condition).Amount
            : GoapCapture.ValueOf(((IReferenceCondition)condition).ValueKey.Name);
        switch (condition.Comparison)
        {
            case Comparison.SmallerThan: return GoapCapture.Below(operand);
            case Comparison.SmallerThanOrEqual: return GoapCapture.AtMost(operand);
            case Comparison.GreaterThan: return GoapCapture.Above(operand);
            default: return GoapCapture.AtLeast(operand);
        }
    }

    IEnumerable<IWorldKey> Keys() =>
        conditions.SelectMany(it => new[] { it.Condition.WorldKey, (it.Condition as IReferenceCondition)?.ValueKey }).Where(it => it != null);

    Pairs State(RunData data)
    {
        if (!hasKeys) return indexes.Values.OrderBy(it => it).ToDictionary(Label, it => (object)(data.ConditionsMet[it] ? 1 : 0));
        var state = new Pairs();
        foreach (var key in Keys())
        {
            var found = world().GetWorldValue(key.GetType());
            if (found.Item1) state[key.Name] = found.Item2;
        }
        return state;
    }

    public IResolveHandle StartResolve(RunData data)
    {
        // The run's arrays are freed when it completes, so they are read now.
        var goals = data.StartIndex.ToArray().Where(it => it >= 0 && it < nodes.Length).ToArray();
        if (goals.Length == 0) return resolver.StartResolve(data);
        var costs = data.Costs.ToArray();
        var call = begin().MissingIsUnset().Partial(Point(data.AgentPosition), data.DistanceMultiplier).State(State(data));
        for (var i = 0; i < nodes.Length; i++)
        {
            if (nodes[i].IsRootNode || !data.IsEnabled[i]) continue;
            var isMet = nodes[i].Conditions.All(it => data.ConditionsMet[indexes[it.Condition]]);
            var isReady = data.IsExecutable[i] == isMet ? (bool?)null : data.IsExecutable[i];
            call.PartialAction(Name(nodes[i].Action), costs[i], when[i], then[i], Point(data.Positions[i]), isReady);
        }
        return new Handle
        {
            Real = resolver.StartResolve(data),
            Record = result =>
            {
                var chosen = result.Goal == null ? goals[0] : resolver.GetIndex(result.Goal);
                foreach (var i in goals.Distinct()) call.PartialGoal(Name(nodes[i].Action), costs[i], when[i], i == chosen);
                call.Plan(result.Actions.Length == 0 ? null : result.Actions.Select(Name));
            },
        };
    }

    static float[] Point(float3 at) => at.Equals(GraphResolverJob.InvalidPosition) ? null : new[] { at.x, at.y, at.z };

    static string Name(IConnectable node) => Name(node.GetType());

    static string Name(Type type) =>
        type.IsGenericType ? type.Name.Split('`')[0] + "<" + string.Join(",", type.GetGenericArguments().Select(Name)) + ">" : type.Name;

    public IEnabledBuilder GetEnabledBuilder() => resolver.GetEnabledBuilder();
    public IExecutableBuilder GetExecutableBuilder() => resolver.GetExecutableBuilder();
    public IPositionBuilder GetPositionBuilder() => resolver.GetPositionBuilder();
    public ICostBuilder GetCostBuilder() => resolver.GetCostBuilder();
    public IConditionBuilder GetConditionBuilder() => resolver.GetConditionBuilder();
    public IGraph GetGraph() => resolver.GetGraph();
    public int GetIndex(IConnectable action) => resolver.GetIndex(action);
    public IGoapAction GetAction(int index) => resolver.GetAction(index);
    public void Dispose() => resolver.Dispose();

    sealed class Agent
    {
        public string Name;
        public bool HasFinished;
    }

    sealed class Handle : IResolveHandle
    {
        public IResolveHandle Real;
        public Action<JobResult> Record;

        public JobResult Complete()
        {
            var result = Real.Complete();
            Record(result);
            return result;
        }
    }

    // The resolver is not told whose call it has, but the observer is given that agent's world just before.
    sealed class Observer : IConditionObserver
    {
        public IConditionObserver Real;
        public IWorldData World;

        public bool IsMet(ICondition condition) => Real.IsMet(condition);

        public void SetWorldData(IWorldData world)
        {
            World = world;
            Real.SetWorldData(world);
        }
    }
}
