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
// a bool, a number, one of the tests and changes below, or anything else, which counts as its text.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Text;

/// <summary>A capture file. Any number of agents and threads may share it.</summary>
public sealed class GoapCapture
{
    const int MostAgents = 10000;

    readonly string path;
    readonly object gate = new object();
    // The actions that each agent last wrote, which its next call can leave out.
    readonly Dictionary<string, string> written = new Dictionary<string, string>();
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

    // Tests, for preconditions and goals.
    public static Operator Not(object value) => new Operator("!=", value);
    public static Operator Below(object number) => new Operator("<", number);
    public static Operator AtMost(object number) => new Operator("<=", number);
    public static Operator Above(object number) => new Operator(">", number);
    public static Operator AtLeast(object number) => new Operator(">=", number);

    // Changes, for effects.
    public static Operator Add(object number) => new Operator("+=", number);
    public static Operator Subtract(object number) => new Operator("-=", number);

    public sealed class Operator
    {
        internal readonly string Fields;

        internal Operator(string sign, object operand) : this(Text(sign) + ":" + Json(operand)) { }

        Operator(string fields) { Fields = fields; }

        /// <summary>Both tests, as in AtLeast(1).And(Below(5)).</summary>
        public Operator And(Operator other) => new Operator(Fields + "," + other.Fields);
    }

    /// <summary>Each part is copied as it is given, so the planner may change it afterwards.</summary>
    public sealed class PlanningCall
    {
        readonly GoapCapture capture;
        readonly string agent;
        readonly StringBuilder fields = new StringBuilder();
        readonly List<string> actions = new List<string>();
        readonly List<string> ranges = new List<string>();

        internal PlanningCall(GoapCapture capture, string agent, double time)
        {
            this.capture = capture;
            this.agent = agent ?? "null";
            fields.Append("{\"format\":1");
            Note("agent", this.agent).Note("time", time);
        }

        public PlanningCall State<K, V>(IEnumerable<KeyValuePair<K, V>> state) =>
            Field("state", Pairs(state));

        public PlanningCall Goal<K, V>(string name, IEnumerable<KeyValuePair<K, V>> when) =>
            Field("goal", "{\"name\":" + Text(name) + ",\"when\":" + Pairs(when) + "}");

        /// <summary>Give every action that the planner could use. An infinite cost leaves one out.</summary>
        public PlanningCall Action<K, V, L, W>(
            string name, double cost, IEnumerable<KeyValuePair<K, V>> when, IEnumerable<KeyValuePair<L, W>> then)
        {
            if (double.IsPositiveInfinity(cost)) return this;
            actions.Add("{\"name\":" + Text(name) + ",\"cost\":" + Json(cost)
                + ",\"when\":" + Pairs(when) + ",\"then\":" + Pairs(then) + "}");
            return this;
        }

        /// <summary>Says that the planner clamps this number after each effect.</summary>
        public PlanningCall Range(object key, double least, double greatest)
        {
            ranges.Add(Text(key) + ":[" + Json(least) + "," + Json(greatest) + "]");
            return this;
        }

        /// <summary>Adds a field of your own, such as the frame, which is shown with the call.</summary>
        public PlanningCall Note(string key, object value) => Field(key, Json(value));

        /// <summary>Writes the call, with its steps in the order of execution, or null for no plan.</summary>
        public void Plan(IEnumerable<string> steps)
        {
            var names = new List<string>();
            foreach (var step in steps ?? new string[0]) names.Add(Text(step));
            var plan = steps == null ? "null" : "[" + string.Join(",", names) + "]";
            var domain = ",\"actions\":[" + string.Join(",", actions) + "]";
            if (ranges.Count > 0) domain += ",\"ranges\":{" + string.Join(",", ranges) + "}";
            capture.Write(agent, fields + ",\"plan\":" + plan, domain);
        }

        PlanningCall Field(string key, string json)
        {
            fields.Append(',').Append(Text(key)).Append(':').Append(json);
            return this;
        }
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

    static string Pairs<K, V>(IEnumerable<KeyValuePair<K, V>> pairs)
    {
        var fields = new List<string>();
        foreach (var pair in pairs ?? new KeyValuePair<K, V>[0])
            fields.Add(Text(pair.Key) + ":" + Json(pair.Value));
        return "{" + string.Join(",", fields) + "}";
    }

    static string Json(object value)
    {
        if (value is bool) return (bool)value ? "true" : "false";
        if (value is Operator) return "{" + ((Operator)value).Fields + "}";
        var type = value is Enum ? TypeCode.String : Convert.GetTypeCode(value);
        if (type < TypeCode.SByte || type > TypeCode.Decimal) return Text(value);
        var number = Convert.ToDouble(value, CultureInfo.InvariantCulture);
        // JSON has neither. As text, NaN is reported wherever a number is needed.
        if (double.IsNaN(number)) return "\"NaN\"";
        if (double.IsInfinity(number)) return number > 0 ? "1e300" : "-1e300";
        // 0.1f is written 0.1 even once it is a double, so that it equals the same float elsewhere.
        var isFloat = type != TypeCode.Decimal && (float)number == number && number != Math.Floor(number);
        return isFloat
            ? ((float)number).ToString("R", CultureInfo.InvariantCulture)
            : number.ToString("R", CultureInfo.InvariantCulture);
    }

    static string Text(object value)
    {
        var text = new StringBuilder("\"");
        foreach (var c in value == null ? "null" : Convert.ToString(value, CultureInfo.InvariantCulture) ?? "")
        {
            if (c == '"' || c == '\\') text.Append('\\').Append(c);
            else if (char.IsControl(c)) text.Append("\\u").Append(((int)c).ToString("x4"));
            else text.Append(c);
        }
        return text.Append('"').ToString();
    }
}
