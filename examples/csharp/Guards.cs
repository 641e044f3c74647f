// A small game with its own GOAP planner, which has a bug. docs/captures.md follows it to the cause.
//
//     mcs -out:guards.exe Guards.cs GoapCapture.cs
//     mono guards.exe calls.jsonl [--slow] [--fixed]

using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using Facts = System.Collections.Generic.Dictionary<string, object>;

// A number in When is the least that is needed, and one in Then is added.
class Move
{
    public string Name;
    public float Cost;
    public Facts When, Then;

    public Facts Apply(Facts state)
    {
        var next = new Facts(state);
        foreach (var it in Then) next[it.Key] = it.Value is int ? (int)state[it.Key] + (int)it.Value : it.Value;
        return next;
    }
}

// Uniform-cost search.
static class Planner
{
    public static bool IsFixed;

    class Node
    {
        public Facts State;
        public List<Move> Plan;
        public float Cost;
    }

    public static List<Move> Plan(Facts start, Facts goal, Move[] moves)
    {
        var open = new List<Node> { new Node { State = start, Plan = new List<Move>() } };
        var closed = new HashSet<string>();
        while (open.Count > 0)
        {
            var node = open.OrderBy(it => it.Cost).First();
            open.Remove(node);
            if (Meets(node.State, goal)) return node.Plan;
            if (!closed.Add(Key(node.State))) continue;
            foreach (var move in moves.Where(it => Meets(node.State, it.When)))
            {
                var plan = new List<Move>(node.Plan) { move };
                open.Add(new Node { State = move.Apply(node.State), Plan = plan, Cost = node.Cost + move.Cost });
            }
        }
        return null;
    }

    static bool Meets(Facts state, Facts needs) =>
        needs.All(it => it.Value is int ? (int)state[it.Key] >= (int)it.Value : it.Value.Equals(state[it.Key]));

    static string Key(Facts state) =>
        string.Join(" ", state.Where(it => IsFixed || !(it.Value is int)).OrderBy(it => it.Key));
}

static class Game
{
    static readonly Facts Repel = new Facts { ["intruder down"] = true };

    static readonly Move[] Moves =
    {
        new Move { Name = "TakeRifle", Cost = 2, When = new Facts { ["armed"] = false }, Then = new Facts { ["armed"] = true } },
        new Move { Name = "Reload", Cost = 1.5f, When = new Facts { ["armed"] = true, ["clips"] = 1 }, Then = new Facts { ["ammo"] = 2, ["clips"] = -1 } },
        new Move { Name = "Shoot", Cost = 0.7f, When = new Facts { ["armed"] = true, ["ammo"] = 1 }, Then = new Facts { ["intruder down"] = true, ["ammo"] = -1 } },
        new Move { Name = "Charge", Cost = 4.5f, When = new Facts { ["at"] = "tower" }, Then = new Facts { ["at"] = "gate" } },
        new Move { Name = "Punch", Cost = 3, When = new Facts { ["at"] = "gate", ["hurt"] = false }, Then = new Facts { ["intruder down"] = true, ["hurt"] = true } },
    };

    static Facts Guard(int ammo, int clips) =>
        new Facts { ["at"] = "tower", ["armed"] = false, ["ammo"] = ammo, ["clips"] = clips, ["hurt"] = false };

    static void Main(string[] arguments)
    {
        Planner.IsFixed = arguments.Contains("--fixed");
        var capture = new GoapCapture(arguments.FirstOrDefault(it => it[0] != '-') ?? "calls.jsonl");
        var guards = new SortedDictionary<string, Facts> { ["ann"] = Guard(2, 1), ["bob"] = Guard(4, 0) };
        for (var wave = 1; wave <= 4; wave++)
        {
            foreach (var name in guards.Keys.ToList())
            {
                var state = guards[name];
                state["intruder down"] = false;
                var plan = Planner.Plan(state, Repel, Moves);

                var call = capture.Call(name, wave * 2.5).State(state).Goal("Repel", Repel).Note("wave", wave);
                foreach (var move in Moves)
                    call.Action(move.Name, move.Cost, With(move.When, GoapCapture.AtLeast), With(move.Then, GoapCapture.Add));
                call.Plan(plan?.Select(move => move.Name));

                var deed = plan == null ? "stands still" : string.Join(", ", plan.Select(move => move.Name));
                Console.WriteLine($"{wave * 2.5:F1} s  {name}: {deed}");
                guards[name] = plan == null ? state : plan.Aggregate(state, (now, move) => move.Apply(now));
                if (arguments.Contains("--slow")) Thread.Sleep(1250);
            }
        }
    }

    // Tells the capture what this game means by a number.
    static Facts With(Facts facts, Func<object, GoapCapture.Operator> meaning) =>
        facts.ToDictionary(it => it.Key, it => it.Value is int ? meaning(it.Value) : it.Value);
}
