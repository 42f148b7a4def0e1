using System.Reflection;
using Microsoft.VisualStudio.TestPlatform.ObjectModel;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Adapter;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Logging;

namespace Example;

/// <summary>Stands in for xUnit or NUnit: each public method of <see cref="Tests"/> is a test.</summary>
[FileExtension(".dll"), DefaultExecutorUri(Address), ExtensionUri(Address)]
public sealed class Adapter : ITestDiscoverer, ITestExecutor
{
    private const string Address = "executor://example";

    public void DiscoverTests(
        IEnumerable<string> sources, IDiscoveryContext context, IMessageLogger logger, ITestCaseDiscoverySink sink) =>
        Find(sources).ToList().ForEach(sink.SendTestCase);

    public void RunTests(IEnumerable<string>? sources, IRunContext? context, IFrameworkHandle? handle)
    {
        var filter = context?.GetTestCaseFilter(["FullyQualifiedName"], _ => TestCaseProperties.FullyQualifiedName);
        var tests = Find(sources ?? []).Where(test => filter?.MatchTestCase(test, _ => test.FullyQualifiedName) ?? true);
        RunTests(tests, context, handle);
    }

    public void RunTests(IEnumerable<TestCase>? tests, IRunContext? context, IFrameworkHandle? handle)
    {
        foreach (var test in tests ?? [])
        {
            var result = new TestResult(test) { Outcome = TestOutcome.Passed };
            try
            {
                typeof(Tests).GetMethod(test.DisplayName)!.CreateDelegate<Action>()();
            }
            catch (Exception failure)
            {
                (result.Outcome, result.ErrorMessage, result.ErrorStackTrace) =
                    (TestOutcome.Failed, failure.Message, failure.StackTrace);
            }
            handle?.RecordResult(result);
        }
    }

    public void Cancel() { }

    private static IEnumerable<TestCase> Find(IEnumerable<string> sources) =>
        from source in sources
        from method in typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static)
        select new TestCase($"{typeof(Tests)}.{method.Name}", new Uri(Address), source) { DisplayName = method.Name };
}
