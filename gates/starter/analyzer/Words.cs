// A starter seed: strings, LINQ, a lambda, `using` and `await`.
using System;
using System.IO;
using System.Linq;
using System.Threading.Tasks;

public static class Words
{
    public static async Task<int> CountAsync(string path, string word)
    {
        using (StreamReader reader = new StreamReader(path))
        {
            string text = await reader.ReadToEndAsync().ConfigureAwait(false);
            string[] words = text.Split(' ', StringSplitOptions.RemoveEmptyEntries);
            return words.Count(each => string.Equals(each, word, StringComparison.Ordinal));
        }
    }
}
