// Records a game's GOAP planning calls, for `goapscope watch`. MIT licence.
//
// One file with no dependencies, in C# 6, for Unity, Godot and any other .NET. Copy it into the
// game, keep one GoapCapture for the file, and describe each planning call:
//
//     var call = capture.Call("guard-3", time).State(state).Goal("Repel", goal);
//     foreach (var a in actions) call.Action(a.Name, a.Cost, a.Preconditions, a.Effects);
//     call.Plan(namesOfTheSteps);   // or null, if the planner found none
//
// A state, a goal, preconditions and effects are each any collection of key-value pairs. A value is
// a bool, a number, null, one of the tests and changes below, or anything else, which is written as
// its text. Things that print alike but are not Equal are numbered, as in "Tree(Clone) #2".

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Text;

/// <summary>A capture file. Any number of agents and threads may share it.</summary>
public sealed class GoapCapture
{
    const int MostAgents = 10000;

    readonly string path;
    readonly object gate = new object();
    // The actions that each agent last wrote, which its next call can leave out.
    readonly Dictionary<string, string> written = new Dictionary<string, string>();
    readonly ConditionalWeakTable<object, string> agents = new ConditionalWeakTable<object, string>();
    readonly Dictionary<string, int> namesakes = new Dictionary<string, int>();
    readonly System.Diagnostics.Stopwatch clock = System.Diagnostics.Stopwatch.StartNew();
    long length;

    /// <summary>Starts the file afresh, unless <paramref name="append"/> is true.</summary>
    public GoapCapture(string path, bool append = false)
    {
        this.path = Path.GetFullPath(path);
        Open(append ? FileMode.Append : FileMode.Create).Dispose();
    }

    /// <summary>Why the last call was not written, or null. A full disk never stops the game.</summary>
    public Exception Error { get; private set; }

    /// <summary>Begins a call. Nothing is written until its Plan is given.</summary>
    public PlanningCall Call(string agent, double time) => new PlanningCall(this, agent, time);

    /// <summary>Begins a call now. Agents that print alike are told apart for as long as they live.</summary>
    public PlanningCall CallOf(object agent, string name)
    {
        lock (gate)
            name = agents.GetValue(agent, _ => Numbered(name ?? "", namesakes));
        return Call(name, Math.Round(clock.Elapsed.TotalSeconds, 3));
    }

    // Tests, for preconditions and goals.
    public static Operator Not(object value) => new Operator("!=", value);
    public static Operator Below(object number) => new Operator("<", number);
    public static Operator AtMost(object number) => new Operator("<=", number);
    public static Operator Above(object number) => new Operator(">", number);
    public static Operator AtLeast(object number) => new Operator(">=", number);
    public static Operator OneOf<V>(IEnumerable<V> values) => new Operator("in", values.Cast<object>().ToList());

    /// <summary>Another key's number, to compare with, as in AtLeast(ValueOf("price")).</summary>
    public static Operator ValueOf(object key) => new Operator("key", key);

    // Changes, for effects. The last two have no amount, and need a Partial call.
    public static Operator Add(object number) => new Operator("+=", number);
    public static Operator Subtract(object number) => new Operator("-=", number);
    public static Operator Increase() => new Operator("direction", "increase");
    public static Operator Decrease() => new Operator("direction", "decrease");

    /// <summary>Has even a bool or a number written as text, for a key that holds several types.</summary>
    public static object AsText(object value) => value == null ? null : new Quoted { Value = value };

    sealed class Quoted { public object Value; }

    public sealed class Operator
    {
        internal readonly List<KeyValuePair<string, object>> Parts = new List<KeyValuePair<string, object>>();

        internal Operator(string sign, object operand) { Parts.Add(new KeyValuePair<string, object>(sign, operand)); }

        Operator(IEnumerable<KeyValuePair<string, object>> parts) { Parts.AddRange(parts); }

        /// <summary>Both tests, as in AtLeast(1).And(Below(5)).</summary>
        public Operator And(Operator other) => new Operator(Parts.Concat(other.Parts));
    }

    /// <summary>Each part is copied as it is given, so the planner may change it afterwards.</summary>
    public sealed class PlanningCall
    {
        readonly GoapCapture capture;
        readonly string agent;
        readonly StringBuilder fields = new StringBuilder();
        readonly List<string> actions = new List<string>();
        readonly List<string> ranges = new List<string>();
        readonly List<string> otherGoals = new List<string>();
        readonly Names keys = new Names(), values = new Names();
        string partial;
        // The earliest that can hold the call.
        int format = 1;

        internal PlanningCall(GoapCapture capture, string agent, double time)
        {
            this.capture = capture;
            this.agent = agent ?? "null";
            Field("agent", Text(this.agent)).Field("time", Short(time));
        }

        public PlanningCall State<K, V>(IEnumerable<KeyValuePair<K, V>> state) =>
            Field("state", Pairs(state));

        public PlanningCall Goal<K, V>(string name, IEnumerable<KeyValuePair<K, V>> when) =>
            Field("goal", "{\"name\":" + Text(name) + ",\"when\":" + Pairs(when) + "}");

        /// <summary>Give every action that the planner could use. An infinite cost leaves one out.</summary>
        public PlanningCall Action<K, V, L, W>(
            string name, double cost, IEnumerable<KeyValuePair<K, V>> when, IEnumerable<KeyValuePair<L, W>> then) =>
            AddAction(name, cost, when, then, "");

        /// <summary>An action whose conditions, effects or cost hold only at its place in this plan.</summary>
        public PlanningCall DynamicAction<K, V, L, W>(
            string name, double cost, IEnumerable<KeyValuePair<K, V>> when, IEnumerable<KeyValuePair<L, W>> then) =>
            InFormat2().AddAction(name, cost, when, then, ",\"dynamic\":true");

        /// <summary>Says that the planner clamps this number after each effect.</summary>
        public PlanningCall Range(object key, double least, double greatest)
        {
            ranges.Add(Text(keys.Of(key)) + ":[" + Short(least) + "," + Short(greatest) + "]");
            return this;
        }

        /// <summary>Says that the agent carried out its last plan, so that coming back to it is no flip.</summary>
        public PlanningCall Finished(bool hasFinished = true) =>
            hasFinished ? InFormat2().Field("finished", "true") : this;

        /// <summary>Says that a key which the state lacks is neither false nor 0.</summary>
        public PlanningCall MissingIsUnset() => InFormat2().Field("missing", "\"unset\"");

        /// <summary>Says that the plan is one chain of PartialActions, which need not reach the goal.</summary>
        public PlanningCall Partial(float[] position, double distanceCost)
        {
            partial = "\"position\":" + Point(position) + ",\"distance_cost\":" + Short(distanceCost);
            return InFormat2();
        }

        /// <summary>A goal of a Partial call. Exactly one is chosen, even if no plan was found.</summary>
        public PlanningCall PartialGoal<K, V>(string name, double cost, IEnumerable<KeyValuePair<K, V>> when, bool isChosen)
        {
            var goal = "{\"name\":" + Text(name) + ",\"cost\":" + Short(cost) + ",\"when\":" + Pairs(when) + "}";
            if (isChosen) return Field("goal", goal);
            otherGoals.Add(goal);
            return this;
        }

        /// <summary>The target may be null. So may isReady, if `when` alone says whether it can start.</summary>
        public PlanningCall PartialAction<K, V, L, W>(
            string name, double cost, IEnumerable<KeyValuePair<K, V>> when, IEnumerable<KeyValuePair<L, W>> then,
            float[] target, bool? isReady) =>
            AddAction(name, cost, when, then,
                (target == null ? "" : ",\"target\":" + Point(target)) + (isReady == null ? "" : ",\"ready\":" + Json(isReady)));

        /// <summary>Adds a field of your own, such as the frame, which is shown with the call.</summary>
        public PlanningCall Note(string key, object value) => Field(key, Json(value));

        /// <summary>Writes the call, with its steps in the order of execution, or null for no plan.</summary>
        public void Plan(IEnumerable<string> steps)
        {
            var rest = ",\"plan\":" + (steps == null ? "null" : List(steps.Select(Text)));
            if (partial != null) rest += ",\"partial\":{" + partial + ",\"other_goals\":" + List(otherGoals) + "}";
            var domain = ",\"actions\":" + List(actions);
            if (ranges.Count > 0) domain += ",\"ranges\":{" + string.Join(",", ranges) + "}";
            capture.Write(agent, "{\"format\":" + format + fields + rest, domain);
        }

        PlanningCall AddAction<K, V, L, W>(
            string name, double cost, IEnumerable<KeyValuePair<K, V>> when, IEnumerable<KeyValuePair<L, W>> then, string more)
        {
            if (double.IsPositiveInfinity(cost)) return this;
            actions.Add("{\"name\":" + Text(name) + ",\"cost\":" + Short(cost)
                + ",\"when\":" + Pairs(when) + ",\"then\":" + Pairs(then) + more + "}");
            return this;
        }

        PlanningCall InFormat2()
        {
            format = 2;
            return this;
        }

        PlanningCall Field(string key, string json)
        {
            fields.Append(',').Append(Text(key)).Append(':').Append(json);
            return this;
        }

        string Pairs<K, V>(IEnumerable<KeyValuePair<K, V>> pairs) =>
            "{" + string.Join(",", (pairs ?? new KeyValuePair<K, V>[0]).Select(it => Text(keys.Of(it.Key)) + ":" + Json(it.Value))) + "}";

        string Json(object value)
        {
            if (value == null) return "null";
            if (value is bool) return (bool)value ? "true" : "false";
            if (value is Operator) return "{" + string.Join(",", ((Operator)value).Parts.Select(Part)) + "}";
            if (value is Quoted) return Text(values.Of(((Quoted)value).Value));
            var type = value is Enum ? TypeCode.String : Convert.GetTypeCode(value);
            if (type < TypeCode.SByte || type > TypeCode.Decimal) return Text(values.Of(value));
            var number = Convert.ToDouble(value, CultureInfo.InvariantCulture);
            return value is float ? Short(number) : Number(number);
        }

        string Part(KeyValuePair<string, object> part)
        {
            var start = Text(part.Key) + ":";
            if (part.Key == "in") return start + List(((List<object>)part.Value).Select(Json));
            if (part.Key != "key" && part.Key != "direction") return start + Json(part.Value);
            format = 2;
            return start + Text(part.Key == "key" ? keys.Of(part.Value) : (string)part.Value);
        }
    }

    // Gives equal things one name, and different things different names, within a call.
    sealed class Names
    {
        static readonly object Null = new object();
        readonly Dictionary<object, string> given = new Dictionary<object, string>();
        readonly Dictionary<string, int> namesakes = new Dictionary<string, int>();

        public string Of(object thing)
        {
            string name;
            if (given.TryGetValue(thing ?? Null, out name)) return name;
            var text = thing == null ? "null" : Convert.ToString(thing, CultureInfo.InvariantCulture) ?? "";
            return given[thing ?? Null] = Numbered(text, namesakes);
        }
    }

    static string Numbered(string text, Dictionary<string, int> namesakes)
    {
        var name = text;
        while (namesakes.ContainsKey(name)) name = text + " #" + ++namesakes[text];
        namesakes[name] = 1;
        return name;
    }

    // The file is opened for each line, so that it can be emptied or deleted while the game runs.
    void Write(string agent, string fields, string domain)
    {
        lock (gate)
        {
            try
            {
                using (var file = Open(FileMode.Append))
                {
                    if (file.Length != length || written.Count > MostAgents) written.Clear();
                    string last;
                    var isKnown = written.TryGetValue(agent, out last) && last == domain;
                    var line = Encoding.UTF8.GetBytes(fields + (isKnown ? "" : domain) + "}\n");
                    length = file.Length + line.Length;
                    file.Write(line, 0, line.Length);
                    written[agent] = domain;
                }
                Error = null;
            }
            catch (Exception error) when (error is IOException || error is UnauthorizedAccessException)
            {
                written.Clear();
                Error = error;
            }
        }
    }

    FileStream Open(FileMode mode) =>
        new FileStream(path, mode, FileAccess.Write, FileShare.ReadWrite | FileShare.Delete);

    static string List(IEnumerable<string> items) => "[" + string.Join(",", items) + "]";

    static string Point(float[] point) => point == null ? "null" : List(point.Select(it => Short(it)));

    // 0.1f is written 0.1, even once it has been passed as a double.
    static string Short(double number) =>
        (float)number == number && number != Math.Floor(number)
            ? ((float)number).ToString("R", CultureInfo.InvariantCulture)
            : Number(number);

    static string Number(double number)
    {
        // JSON has neither. As text, NaN is reported wherever a number is needed.
        if (double.IsNaN(number)) return "\"NaN\"";
        if (double.IsInfinity(number)) return number > 0 ? "1e300" : "-1e300";
        return number.ToString("R", CultureInfo.InvariantCulture);
    }

    static string Text(string value)
    {
        var text = new StringBuilder("\"");
        foreach (var c in value ?? "null")
        {
            if (c == '"' || c == '\\') text.Append('\\').Append(c);
            else if (char.IsControl(c)) text.Append("\\u").Append(((int)c).ToString("x4"));
            else text.Append(c);
        }
        return text.Append('"').ToString();
    }
}
