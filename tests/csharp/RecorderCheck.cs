// Gives the recorder what games have and JSON lacks. `.ci/csharp` checks what is read back.

using System;
using System.Collections.Generic;
using System.IO;
using System.Threading.Tasks;

static class RecorderCheck
{
    enum Place { Gate, Tower }

    const string Odd = "say \"hi\"\\\n\u001b[2J é 龍 🐉";

    static void Main(string[] arguments)
    {
        var capture = new GoapCapture(arguments[0]);
        Record(capture, "first");
        // The agents' actions go with the file, so they must be written again.
        File.WriteAllText(arguments[0], "");
        Parallel.For(0, 200, index => Record(capture, index % 4 == 0 ? "first" : Odd + index % 4));
        if (capture.Error != null) throw capture.Error;
    }

    static void Record(GoapCapture capture, string agent)
    {
        var state = new Dictionary<string, object>
        {
            ["at"] = Place.Gate, ["fuel"] = -0.1f, ["far"] = float.PositiveInfinity, ["tiny"] = 1e-7,
            ["gold"] = 1234567.5m, ["target"] = null, ["noise"] = double.NaN, ["id"] = 16777217L,
        };
        var when = new HashSet<KeyValuePair<string, object>>
        {
            new KeyValuePair<string, object>("at", GoapCapture.Not(Place.Tower)),
            new KeyValuePair<string, object>("fuel", GoapCapture.AtLeast(-0.1f).And(GoapCapture.Below(0))),
            new KeyValuePair<string, object>("far", GoapCapture.Above(1e30f)),
            new KeyValuePair<string, object>("gold", 1234567.5),
            new KeyValuePair<string, object>("id", GoapCapture.Above(16777216)),
        };
        var done = new Dictionary<Place, bool> { [Place.Tower] = true };
        capture.Call(agent, 1234.5).State(state).Goal(Odd, done).Range("fuel", -0.1f, 1)
            .Action(Odd, 1000.1f, when, done)
            .Action("Vetoed", float.PositiveInfinity, new Dictionary<string, bool>(), done)
            .Plan(new[] { Odd });
    }
}
