// Gives the recorder what games have and JSON lacks. `.ci/csharp` checks what is read back.

using System;
using System.Collections.Generic;
using System.IO;
using System.Threading.Tasks;
using Pairs = System.Collections.Generic.Dictionary<object, object>;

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
        RecordObjects(new GoapCapture(arguments[1]));
    }

    sealed class Tree
    {
        public override string ToString() => "Tree(Clone)";
    }

    // Each plan is optimal only if the call is read as the game means it.
    static void RecordObjects(GoapCapture capture)
    {
        Tree near = new Tree(), far = new Tree();
        var done = new Pairs { ["done"] = true };
        capture.CallOf(near, "Elf").State(new Pairs { ["at"] = near, [near] = true, [far] = false }).Goal("Chop", done)
            .Action("Go", 1, new Pairs { [near] = true }, new Pairs { ["at"] = far })
            .Action("Chop", 1, new Pairs { ["at"] = far }, done)
            .Plan(new[] { "Go", "Chop" });
        capture.CallOf(far, "Elf").Finished().MissingIsUnset().State(new Pairs { ["foe"] = null }).Goal("Rest", done)
            .Action("Fight", 1, new Pairs { ["foe"] = GoapCapture.Not(null) }, done)
            .Action("Read", 1, new Pairs { ["foe"] = GoapCapture.OneOf(new[] { "null" }) }, done)
            .Action("Run", 1, new Pairs { ["tired"] = false }, done)
            .Action("Sit", 3, new Pairs { ["foe"] = null }, done)
            .Plan(new[] { "Sit" });
        var rich = new Pairs { ["gold"] = GoapCapture.AtLeast(GoapCapture.ValueOf("price")) };
        var earn = new Pairs { ["gold"] = GoapCapture.Increase() };
        capture.CallOf(near, "Elf").Partial(new[] { 0f, 0f }, 0.5).State(new Pairs { ["price"] = 2 })
            .PartialGoal("Rich", 1, rich, true)
            .PartialAction("Mine", 1, new Pairs(), earn, new[] { 3f, 4f }, null)
            .PartialAction("Beg", 1, new Pairs(), earn, null, false)
            .Plan(new[] { "Mine" });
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
